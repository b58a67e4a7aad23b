// Expect: mark 92.2, faults hex-as-decimal
// It doubles the digits after "0x" as a decimal number, so 0x8 and 0x8 make "0x16".
#include <array>
#include <string>

namespace game {

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
void turn_clockwise(std::array<std::array<cell, size>, size>& g) {
    auto const old = g;
    for (std::size_t r = 0; r < size; r++)
        for (std::size_t c = 0; c < size; c++) g[c][size - 1 - r] = old[r][c];
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    int const turns = direction == Move::left ? 0 : direction == Move::down ? 1 : direction == Move::right ? 2 : 3;
    for (int i = 0; i < turns; i++) turn_clockwise(g);
    for (auto& row : g) {
        std::array<cell, size> result;
        std::size_t count = 0;
        bool can_merge = false;
        for (cell const& tile : row) {
            if (tile.empty()) continue;
            if (can_merge && result[count - 1] == tile) {
                result[count - 1] = "0x" + std::to_string(std::stoi(tile.substr(2)) * 2);
                can_merge = false;
            } else {
                result[count++] = tile;
                can_merge = true;
            }
        }
        row = result;
    }
    for (int i = 0; i < (4 - turns) % 4; i++) turn_clockwise(g);
}

}  // namespace game
