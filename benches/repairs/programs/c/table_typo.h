// Question 2
#include <algorithm>
#include <array>
#include <map>
#include <string>

namespace exam {
using cell = std::string;
enum class Move { up, down, left, right };

std::map<cell, cell> nextTile = {
    {"0x1", "0x2"},     {"0x2", "0x4"},     {"0x4", "0x8"},
    {"0x8", "0x10"},    {"0x10", "0x20"},   {"0x20", "0x40"},
    {"0x40", "0x80"},   {"0x80", "0x160"},  {"0x100", "0x200"},
    {"0x200", "0x400"}, {"0x400", "0x800"}};

template <std::size_t size>
void transpose(std::array<std::array<cell, size>, size>& g) {
    for (std::size_t r = 0; r < size; r++)
        for (std::size_t c = r + 1; c < size; c++)
            std::swap(g[r][c], g[c][r]);
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    auto filled = [](const cell& c) { return !c.empty(); };
    if (direction == Move::up || direction == Move::down) transpose(g);
    for (auto& row : g) {
        bool flip = direction == Move::right || direction == Move::down;
        if (flip) std::reverse(row.begin(), row.end());
        std::stable_partition(row.begin(), row.end(), filled);
        for (std::size_t i = 1; i < size; i++) {
            if (filled(row[i]) && row[i] == row[i - 1]) {
                row[i - 1] = nextTile[row[i]];
                row[i].clear();
            }
        }
        std::stable_partition(row.begin(), row.end(), filled);
        if (flip) std::reverse(row.begin(), row.end());
    }
    if (direction == Move::up || direction == Move::down) transpose(g);
}
}
