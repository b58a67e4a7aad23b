#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

// Rotates the board a quarter turn clockwise.
template <std::size_t size>
void rotate(std::array<std::array<cell, size>, size>& g) {
    std::array<std::array<cell, size>, size> tmp;
    for (std::size_t r = 0; r < size; r++) {
        for (std::size_t c = 0; c < size; c++) {
            tmp[c][size - 1 - r] = g[r][c];
        }
    }
    g = tmp;
}

// Plan: turn the board so the move is always "left", then turn it back.
template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    int turns = 0;
    if (direction == Move::down) turns = 1;
    else if (direction == Move::right) turns = 2;
    else if (direction == Move::up) turns = 3;

    for (int t = 0; t < turns; t++) rotate(g);

    std::stringstream converter;
    for (std::size_t r = 0; r < size; r++) {
        std::size_t target = 0;
        for (std::size_t c = 1; c < size; c++) {
            if (g[r][c].empty()) continue;
            cell tile = g[r][c];
            g[r][c] = "";
            if (g[r][target].empty()) {
                g[r][target] = tile;
            } else if (g[r][target] == tile) {
                converter << std::hex << std::stoi(tile, nullptr, 16) * 2;
                g[r][target] = "0x" + converter.str();
                target++;
            } else {
                target++;
                g[r][target] = tile;
            }
        }
    }

    for (int t = turns; t < 4; t++) rotate(g);
}
