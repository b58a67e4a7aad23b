#pragma once
#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

inline cell doubleCell(const cell& c) {
    int value = std::stoi(c, nullptr, 16);
    std::stringstream ss;
    ss << "0x" << std::hex << value * 2;
    return ss.str();
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    if (direction == Move::left) {
        for (size_t r = 0; r < size; r++) {
            std::array<cell, size> out;
            int pos = 0;
            bool canMerge = false;
            for (size_t c = 0; c < size; c++) {
                if (g[r][c] == "") continue;
                if (canMerge && out[pos - 1] == g[r][c]) {
                    out[pos - 1] = doubleCell(g[r][c]);
                    canMerge = false;
                } else {
                    out[pos++] = g[r][c];
                    canMerge = true;
                }
            }
            g[r] = out;
        }
    } else if (direction == Move::right) {
        for (size_t r = 0; r < size; r++) {
            std::array<cell, size> out;
            int pos = size - 1;
            bool canMerge = false;
            for (size_t c = size - 1; c >= 0; c--) {
                if (g[r][c] == "") continue;
                if (canMerge && out[pos + 1] == g[r][c]) {
                    out[pos + 1] = doubleCell(g[r][c]);
                    canMerge = false;
                } else {
                    out[pos--] = g[r][c];
                    canMerge = true;
                }
            }
            g[r] = out;
        }
    } else if (direction == Move::up) {
        for (size_t c = 0; c < size; c++) {
            std::array<cell, size> out;
            int pos = 0;
            bool canMerge = false;
            for (size_t r = 0; r < size; r++) {
                if (g[r][c] == "") continue;
                if (canMerge && out[pos - 1] == g[r][c]) {
                    out[pos - 1] = doubleCell(g[r][c]);
                    canMerge = false;
                } else {
                    out[pos++] = g[r][c];
                    canMerge = true;
                }
            }
            for (size_t r = 0; r < size; r++) g[r][c] = out[r];
        }
    } else {
        for (size_t c = 0; c < size; c++) {
            std::array<cell, size> out;
            int pos = size - 1;
            bool canMerge = false;
            for (size_t r = size - 1; r >= 0; r--) {
                if (g[r][c] == "") continue;
                if (canMerge && out[pos + 1] == g[r][c]) {
                    out[pos + 1] = doubleCell(g[r][c]);
                    canMerge = false;
                } else {
                    out[pos--] = g[r][c];
                    canMerge = true;
                }
            }
            for (size_t r = 0; r < size; r++) g[r][c] = out[r];
        }
    }
}
