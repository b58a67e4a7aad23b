#include <algorithm>
#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
void slide_line(std::array<cell, size>& line) {
    auto end = std::remove(line.begin(), line.end(), "");
    std::fill(end, line.end(), "");
}

template <std::size_t size>
void do_line(std::array<cell, size>& line) {
    slide_line(line);
    for (std::size_t i = 0; i < size - 1; ++i) {
        if (line[i].empty()) break;
        if (line[i] == line[i + 1]) {
            std::stringstream s;
            s << "0x" << std::hex << std::stoul(line[i], nullptr, 16) * 2;
            line[i] = s.str();
            line[++i] = "";
        }
    }
    slide_line(line);
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    switch (direction) {
        case Move::left:
            for (auto row : g) {
                do_line(row);
            }
            break;
        case Move::right:
            for (std::size_t r = 0; r < size; ++r) {
                std::reverse(g[r].begin(), g[r].end());
                do_line(g[r]);
                std::reverse(g[r].begin(), g[r].end());
            }
            break;
        case Move::up:
        case Move::down:
            for (std::size_t c = 0; c < size; ++c) {
                std::array<cell, size> col;
                for (std::size_t r = 0; r < size; ++r) col[r] = g[r][c];
                if (direction == Move::down) std::reverse(col.begin(), col.end());
                do_line(col);
                if (direction == Move::down) std::reverse(col.begin(), col.end());
                for (std::size_t r = 0; r < size; ++r) g[r][c] = col[r];
            }
            break;
    }
}
