// Expect: mark 50, faults no-move
// Up and down were never written. It also prints the grid, which costs nothing.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <string>

namespace game {

using cell = std::string;
enum class Move { up, down, left, right };

std::map<cell, cell> const next_tile = {
    {"0x1", "0x2"},   {"0x2", "0x4"},   {"0x4", "0x8"},    {"0x8", "0x10"},    {"0x10", "0x20"},
    {"0x20", "0x40"}, {"0x40", "0x80"}, {"0x80", "0x100"}, {"0x100", "0x200"}, {"0x200", "0x400"}};

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    if (direction == Move::up || direction == Move::down) return;  // TODO
    for (auto& row : g) {
        if (direction == Move::right) std::reverse(row.begin(), row.end());
        std::array<bool, size> merged{};
        for (std::size_t i = 1; i < size; i++) {
            if (row[i].empty()) continue;
            std::size_t j = i;
            for (; j > 0 && row[j - 1].empty(); j--) std::swap(row[j - 1], row[j]);
            if (j > 0 && row[j - 1] == row[j] && !merged[j - 1]) {
                row[j - 1] = next_tile.at(row[j]);
                row[j] = "";
                merged[j - 1] = true;
            }
        }
        if (direction == Move::right) std::reverse(row.begin(), row.end());
        for (auto& c : row) std::cout << c << '|';
        std::cout << '\n';
    }
}

}  // namespace game
