#include <stdbool.h>
#include <string.h>

#define N 4

static bool inside(int x, int y) {
    return x >= 0 && x < N && y >= 0 && y < N;
}

// Sends the tile at (x, y) as far as it can go.
static bool send(int grid[N][N], int x, int y, int dx, int dy) {
    bool moved = false;
    if (grid[y][x] == 0) return false;

    while (inside(x + dx, y + dy) && grid[y + dy][x + dx] == 0) {
        grid[y + dy][x + dx] = grid[y][x];
        grid[y][x] = 0;
        x += dx;
        y += dy;
        moved = true;
    }
    if (inside(x + dx, y + dy) && grid[y + dy][x + dx] == grid[y][x]) {
        grid[y + dy][x + dx] *= 2;
        grid[y][x] = 0;
        moved = true;
    }
    return moved;
}

bool move(int grid[N][N], const char *direction) {
    int dx = 0, dy = 0;
    if (strcmp(direction, "left") == 0) dx = -1;
    else if (strcmp(direction, "right") == 0) dx = 1;
    else if (strcmp(direction, "up") == 0) dy = -1;
    else dy = 1;

    bool moved = false;
    for (int a = 0; a < N; a++) {
        for (int b = 0; b < N; b++) {
            int x = dx == 1 ? N - 1 - a : a;
            int y = dy == 1 ? N - 1 - b : b;
            if (send(grid, x, y, dx, dy)) moved = true;
        }
    }
    return moved;
}
