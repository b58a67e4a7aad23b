// A 2048 engine that conforms. Replace its parts with yours, and check each step with:
//   tilecheck grade engine.c --profile classic
// board[0] is the top row, and 0 is a blank.

#include <stdbool.h>
#include <stdlib.h>

enum Move { UP, DOWN, LEFT, RIGHT };

// The cell that is `step` away from the wall, in line number `line`.
static int *cell(int size, int board[size][size], enum Move direction, int line, int step) {
    switch (direction) {
    case LEFT: return &board[line][step];
    case RIGHT: return &board[line][size - 1 - step];
    case UP: return &board[step][line];
    default: return &board[size - 1 - step][line];
    }
}

// Slides and merges, and adds no tile. Returns the score.
int move(int size, int board[size][size], enum Move direction) {
    int score = 0;
    for (int line = 0; line < size; line++) {
        int placed = 0;
        // The last tile placed, unless a merge made it.
        int *may_merge = NULL;
        for (int step = 0; step < size; step++) {
            int *from = cell(size, board, direction, line, step);
            const int tile = *from;
            if (tile == 0) continue;
            *from = 0;
            if (may_merge && *may_merge == tile) {
                *may_merge = 2 * tile;
                may_merge = NULL;
                score += 2 * tile;
            } else {
                may_merge = cell(size, board, direction, line, placed++);
                *may_merge = tile;
            }
        }
    }
    return score;
}

// The exam profile's function. Its tiles start at 1, which reports write as 0x1.
void move_0x800(int size, int grid[size][size], enum Move direction) {
    move(size, grid, direction);
}

// The rest is optional: what you delete is not checked.

static int count_blanks(int size, int board[size][size]) {
    int blanks = 0;
    for (int at = 0; at < size * size; at++) blanks += board[at / size][at % size] == 0;
    return blanks;
}

// Puts a 2, or one time in ten a 4, in a blank.
void spawn(int size, int board[size][size]) {
    int skipped = rand() % count_blanks(size, board);
    for (int at = 0; at < size * size; at++) {
        int *here = &board[at / size][at % size];
        if (*here == 0 && skipped-- == 0) *here = rand() % 10 == 0 ? 4 : 2;
    }
}

bool is_full(int size, int board[size][size]) { return count_blanks(size, board) == 0; }

bool has_moves_left(int size, int board[size][size]) {
    for (int line = 0; line < size; line++) {
        for (int step = 0; step + 1 < size; step++) {
            if (board[line][step] == board[line][step + 1]) return true;
            if (board[step][line] == board[step + 1][line]) return true;
        }
    }
    return !is_full(size, board);
}

bool won(int size, int board[size][size]) {
    for (int at = 0; at < size * size; at++) {
        if (board[at / size][at % size] >= 2048) return true;
    }
    return false;
}
