// Question 3 - 0x800
#include <array>
#include <map>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

const std::map<cell, cell> NEXT = {
    {"0x1", "0x2"},     {"0x2", "0x4"},    {"0x4", "0x8"},   {"0x8", "0x10"},
    {"0x10", "0x20"},   {"0x20", "0x40"},  {"0x40", "0x80"}, {"0x80", "0x100"},
    {"0x100", "0x200"}, {"0x200", "0x400"}, {"0x400", "0x800"}};

template <std::size_t N>
void transpose(std::array<std::array<cell, N>, N>& g) {
    auto old = g;
    for (std::size_t y = 0; y < N; y++)
        for (std::size_t x = 0; x < N; x++)
            g[y][x] = old[x][y];
}

template <std::size_t N>
void flip(std::array<std::array<cell, N>, N>& g) {
    auto old = g;
    for (std::size_t y = 0; y < N; y++)
        for (std::size_t x = 0; x < N; x++)
            g[y][x] = old[y][N - 1 - x];
}

template <std::size_t N>
void squash(std::array<cell, N>& row) {
    std::array<cell, N> packed;
    std::size_t count = 0;
    for (const cell& c : row)
        if (c != "") packed[count++] = c;
    row = packed;
}

template <std::size_t N>
void goLeft(std::array<std::array<cell, N>, N>& g) {
    for (auto& row : g) {
        squash(row);
        for (std::size_t x = 1; x < N; x++) {
            if (row[x] != "" && row[x] == row[x - 1]) {
                row[x - 1] = NEXT.at(row[x]);
                row[x] = "";
            }
        }
        squash(row);
    }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    if (direction == Move::left) {
        goLeft(g);
    }
    if (direction == Move::right) {
        flip(g);
        goLeft(g);
        flip(g);
    }
    if (direction == Move::up) {
        transpose(g);
        goLeft(g);
        transpose(g);
    }
    if (direction == Move::down) {
        transpose(g);
        flip(g);
        goLeft(g);
        transpose(g);
        flip(g);
    }
}
