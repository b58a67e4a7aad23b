#include <stdio.h>

#define SIZE 4

enum Move { UP, DOWN, LEFT, RIGHT };

void shift(int board[SIZE][SIZE], int di, int dj)
{
    int i, j, t;
    for (t = 0; t < SIZE - 1; t++)
        for (i = 0; i < SIZE; i++)
            for (j = 0; j < SIZE; j++) {
                int ni = i + di, nj = j + dj;
                if (ni >= 0 && ni < SIZE && nj >= 0 && nj < SIZE && board[ni][nj] == 0) {
                    board[ni][nj] = board[i][j];
                    board[i][j] = 0;
                }
            }
}

void move(int board[SIZE][SIZE], enum Move direction)
{
    int i, j;
    if (direction == LEFT) {
        shift(board, 0, -1);
        for (i = 0; i < SIZE; i++)
            for (j = 0; j < SIZE; j++)
                if (board[i][j] != 0 && board[i][j] == board[i][j + 1]) {
                    board[i][j] *= 2;
                    board[i][j + 1] = 0;
                }
        shift(board, 0, -1);
    } else if (direction == RIGHT) {
        shift(board, 0, 1);
        for (i = 0; i < SIZE; i++)
            for (j = SIZE - 1; j > 0; j--)
                if (board[i][j] != 0 && board[i][j] == board[i][j - 1]) {
                    board[i][j] *= 2;
                    board[i][j - 1] = 0;
                }
        shift(board, 0, 1);
    } else if (direction == UP) {
        shift(board, -1, 0);
        for (j = 0; j < SIZE; j++)
            for (i = 0; i < SIZE; i++)
                if (board[i][j] != 0 && board[i][j] == board[i + 1][j]) {
                    board[i][j] *= 2;
                    board[i + 1][j] = 0;
                }
        shift(board, -1, 0);
    } else {
        shift(board, 1, 0);
        for (j = 0; j < SIZE; j++)
            for (i = SIZE - 1; i > 0; i--)
                if (board[i][j] != 0 && board[i][j] == board[i - 1][j]) {
                    board[i][j] *= 2;
                    board[i - 1][j] = 0;
                }
        shift(board, 1, 0);
    }
}
