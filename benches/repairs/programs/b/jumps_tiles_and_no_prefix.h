#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction)
{
    auto tile = [&](std::size_t line, std::size_t pos) -> cell& {
        switch (direction) {
        case Move::up: return g[pos][line];
        case Move::down: return g[size - 1 - pos][line];
        case Move::left: return g[line][pos];
        default: return g[line][size - 1 - pos];
        }
    };

    for (std::size_t line = 0; line < size; ++line) {
        // merging
        for (std::size_t a = 0; a < size; ++a) {
            if (tile(line, a).empty())
                continue;
            for (std::size_t b = a + 1; b < size; ++b) {
                if (tile(line, b) == tile(line, a)) {
                    std::stringstream ss;
                    ss << std::hex << std::stoi(tile(line, a), nullptr, 16) * 2;
                    tile(line, a) = ss.str();
                    tile(line, b).clear();
                    break;
                }
            }
        }
        // sliding
        std::size_t free = 0;
        for (std::size_t a = 0; a < size; ++a) {
            if (!tile(line, a).empty()) {
                std::swap(tile(line, free), tile(line, a));
                ++free;
            }
        }
    }
}
