#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

void tryMerge(cell& front, cell& back) {
    if (front != "" && front == back) {
        char text[16];
        snprintf(text, sizeof(text), "%#lx", strtol(front.c_str(), NULL, 16) * 2);
        front = text;
        back = "";
    }
}

template <std::size_t size>
void slide(std::array<std::array<cell, size>, size>& g, Move direction) {
    int n = size;
    for (int i = 0; i < n; i++) {
        if (direction == Move::left) {
            int spot = 0;
            for (int j = 0; j < n; j++) {
                if (g[i][j] != "") {
                    g[i][spot] = g[i][j];
                    g[i][j] = "";
                    spot++;
                }
            }
        } else if (direction == Move::right) {
            int spot = n - 1;
            for (int j = n - 1; j >= 0; j--) {
                if (g[i][j] != "") {
                    g[i][spot] = g[i][j];
                    g[i][j] = "";
                    spot--;
                }
            }
        } else if (direction == Move::up) {
            int spot = 0;
            for (int j = 0; j < n; j++) {
                if (g[j][i] != "") {
                    g[spot][i] = g[j][i];
                    g[j][i] = "";
                    spot++;
                }
            }
        } else {
            int spot = n - 1;
            for (int j = n - 1; j >= 0; j--) {
                if (g[j][i] != "") {
                    g[spot][i] = g[j][i];
                    g[j][i] = "";
                    spot--;
                }
            }
        }
    }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    int n = size;
    slide(g, direction);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n - 1; j++) {
            if (direction == Move::left) tryMerge(g[i][j], g[i][j + 1]);
            if (direction == Move::right) tryMerge(g[i][n - 1 - j], g[i][n - 2 - j]);
            if (direction == Move::up) tryMerge(g[j][i], g[j + 1][i]);
            if (direction == Move::down) tryMerge(g[n - 1 - j][i], g[n - 2 - j][i]);
        }
    }
    slide(g, direction);
}
