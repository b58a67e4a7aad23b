// Expect: mark 70, failure out-of-range
// Closing the gap after a merge reads one cell past the end of the line.
#include <array>
#include <sstream>
#include <string>

namespace game {

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    bool const rows = direction == Move::left || direction == Move::right;
    bool const backward = direction == Move::right || direction == Move::down;
    for (std::size_t i = 0; i < size; i++) {
        auto place = [&](std::size_t j) -> cell& {
            std::size_t const k = backward ? size - 1 - j : j;
            return rows ? g[i][k] : g[k][i];
        };
        std::size_t count = 0;
        for (std::size_t j = 0; j < size; j++)
            if (place(j) != "") std::swap(place(count++), place(j));
        for (std::size_t j = 0; j + 1 < size; j++) {
            if (place(j) == "" || place(j) != place(j + 1)) continue;
            std::stringstream text;
            text << std::showbase << std::hex << std::stoi(place(j), nullptr, 16) * 2;
            place(j) = text.str();
            for (std::size_t k = j + 1; k < size; k++) place(k) = place(k + 1);
        }
    }
}

}  // namespace game
