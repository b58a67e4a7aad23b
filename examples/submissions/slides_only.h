// Expect: mark 70, faults no-merge
// Time ran out before the second part.
#include <algorithm>
#include <array>
#include <string>

using cell = std::string;
enum class Move { left, right, up, down };

template <std::size_t size>
void transpose(std::array<std::array<cell, size>, size>& g) {
    for (std::size_t r = 0; r < size; r++)
        for (std::size_t c = 0; c < r; c++) std::swap(g[r][c], g[c][r]);
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    bool vertical = direction == Move::up || direction == Move::down;
    bool tiles_first = direction == Move::up || direction == Move::left;
    if (vertical) transpose(g);
    for (auto& row : g)
        std::stable_partition(row.data(), row.data() + size, [&](cell const& c) { return c.empty() != tiles_first; });
    if (vertical) transpose(g);
}
