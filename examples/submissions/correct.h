// Expect: mark 100
#pragma once

#include <array>
#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

namespace game {

using cell = std::string;
enum class Move { up, down, left, right };

cell twice(cell const& tile) {
    std::ostringstream text;
    text << "0x" << std::hex << 2 * std::stoi(tile, nullptr, 16);
    return text.str();
}

// The cell that is `step` away from the wall, in line number `line`.
template <std::size_t size>
cell& at(std::array<std::array<cell, size>, size>& g, Move direction, std::size_t line, std::size_t step) {
    switch (direction) {
    case Move::left: return g[line][step];
    case Move::right: return g[line][size - 1 - step];
    case Move::up: return g[step][line];
    default: return g[size - 1 - step][line];
    }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (std::size_t line = 0; line < size; ++line) {
        std::vector<cell> tiles;
        for (std::size_t step = 0; step < size; ++step) {
            cell& here = at(g, direction, line, step);
            if (!here.empty()) tiles.push_back(here);
            here.clear();
        }
        for (std::size_t next = 0, step = 0; next < tiles.size(); ++step) {
            bool const pair = next + 1 < tiles.size() && tiles[next] == tiles[next + 1];
            at(g, direction, line, step) = pair ? twice(tiles[next]) : tiles[next];
            next += pair ? 2 : 1;
        }
    }
}

}  // namespace game
