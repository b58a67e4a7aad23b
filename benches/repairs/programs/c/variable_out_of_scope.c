#include <stdbool.h>

enum Move { UP, DOWN, LEFT, RIGHT };

int inside(int r, int c)
{
    return r >= 0 && r < 4 && c >= 0 && c < 4;
}

int move(int board[4][4], enum Move direction)
{
    int dr[4] = {-1, 1, 0, 0};
    int dc[4] = {0, 0, -1, 1};
    bool done[4][4] = {{false}};
    int score = 0;

    for (int i = 0; i < 4; i++)
    {
        for (int j = 0; j < 4; j++)
        {
            int r = (direction == DOWN) ? 3 - i : i;
            int c = (direction == RIGHT) ? 3 - j : j;
            int value = board[r][c];
            if (value == 0)
                continue;
            board[r][c] = 0;
            while (true)
            {
                int nr = r + dr[direction], nc = c + dc[direction];
                if (!inside(nr, nc) || board[nr][nc] != 0)
                    break;
                r = nr;
                c = nc;
            }
            if (inside(nr, nc) && board[nr][nc] == value && !done[nr][nc])
            {
                board[nr][nc] = value * 2;
                done[nr][nc] = true;
                score += value * 2;
            }
            else
                board[r][c] = value;
        }
    }
    return score;
}
