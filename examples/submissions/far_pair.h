// Expect: mark 94.5, faults far-pair
// One merging loop serves all four directions, so for right and down it starts at the wrong end.
#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace q2 {

using cell = std::string;
enum class Move { up, down, left, right };

std::vector<cell> merged(std::vector<cell> tiles) {
    for (std::size_t i = 0; i + 1 < tiles.size(); i++) {
        if (tiles[i] == tiles[i + 1]) {
            char text[16];
            std::snprintf(text, sizeof text, "0x%lx", std::stoul(tiles[i], nullptr, 16) * 2);
            tiles[i] = text;
            tiles.erase(tiles.begin() + i + 1);
        }
    }
    return tiles;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    bool rows = direction == Move::left || direction == Move::right;
    for (std::size_t i = 0; i < size; i++) {
        std::vector<cell> tiles;
        for (std::size_t j = 0; j < size; j++) {
            cell& c = rows ? g[i][j] : g[j][i];
            if (c != "") tiles.push_back(c);
            c = "";
        }
        tiles = merged(tiles);
        std::size_t start = direction == Move::left || direction == Move::up ? 0 : size - tiles.size();
        for (std::size_t j = 0; j < tiles.size(); j++) (rows ? g[i][start + j] : g[start + j][i]) = tiles[j];
    }
}

}  // namespace q2
