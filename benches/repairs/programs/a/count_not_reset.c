#include <stdio.h>

enum Move { UP, DOWN, LEFT, RIGHT };

int get(int board[4][4], enum Move d, int line, int pos) {
    switch (d) {
    case UP: return board[pos][line];
    case DOWN: return board[3 - pos][line];
    case LEFT: return board[line][pos];
    default: return board[line][3 - pos];
    }
}

void set(int board[4][4], enum Move d, int line, int pos, int value) {
    switch (d) {
    case UP: board[pos][line] = value; break;
    case DOWN: board[3 - pos][line] = value; break;
    case LEFT: board[line][pos] = value; break;
    default: board[line][3 - pos] = value;
    }
}

void move(int board[4][4], enum Move direction) {
    int tiles[20];
    int count = 0;
    int line, i, out;

    for (line = 0; line < 4; line++) {
        // pick up the tiles
        for (i = 0; i < 4; i++) {
            if (get(board, direction, line, i) > 0) {
                tiles[count] = get(board, direction, line, i);
                count++;
            }
            set(board, direction, line, i, 0);
        }
        // put them back down
        out = 0;
        for (i = 0; i < count && out < 4; i++) {
            if (i < count - 1 && tiles[i] == tiles[i + 1]) {
                set(board, direction, line, out, tiles[i] * 2);
                i++;
            } else {
                set(board, direction, line, out, tiles[i]);
            }
            out++;
        }
    }
}
