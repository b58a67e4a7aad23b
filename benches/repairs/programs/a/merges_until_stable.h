#include <array>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

const std::string TILES[] = {"0x1", "0x2", "0x4", "0x8", "0x10", "0x20",
                             "0x40", "0x80", "0x100", "0x200", "0x400", "0x800"};

std::string nextTile(std::string s) {
    for (int i = 0; i < 11; i++) {
        if (TILES[i] == s) return TILES[i + 1];
    }
    return s;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    int dr = 0, dc = 0;
    if (direction == Move::up) dr = -1;
    if (direction == Move::down) dr = 1;
    if (direction == Move::left) dc = -1;
    if (direction == Move::right) dc = 1;

    int n = size;
    // keep nudging tiles one step until the board settles
    bool changed = true;
    while (changed) {
        changed = false;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                int nr = r + dr;
                int nc = c + dc;
                if (nr < 0 || nr >= n || nc < 0 || nc >= n) continue;
                if (g[r][c] == "") continue;

                if (g[nr][nc] == "") {
                    g[nr][nc] = g[r][c];
                    g[r][c] = "";
                    changed = true;
                } else if (g[nr][nc] == g[r][c]) {
                    g[nr][nc] = nextTile(g[r][c]);
                    g[r][c] = "";
                    changed = true;
                }
            }
        }
    }
}
