#pragma once
#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
void compress(std::array<cell, size>& row) {
    std::size_t pos = 0;
    for (std::size_t i = 0; i < size; i++) {
        if (row[i].length() > 0) {
            std::swap(row[pos], row[i]);
            pos++;
        }
    }
}

template <std::size_t size>
void combine(std::array<cell, size> row) {
    for (std::size_t i = 0; i < size - 1; i++) {
        if (row[i].length() > 0 && row[i].compare(row[i + 1]) == 0) {
            std::stringstream stream;
            stream << std::hex << std::stoi(row[i], nullptr, 16) * 2;
            row[i] = "0x" + stream.str();
            row[i + 1] = "";
        }
    }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (std::size_t i = 0; i < size; i++) {
        std::array<cell*, size> where;
        std::array<cell, size> temp;
        for (std::size_t j = 0; j < size; j++) {
            switch (direction) {
                case Move::up: where[j] = &g[j][i]; break;
                case Move::down: where[j] = &g[size - j - 1][i]; break;
                case Move::left: where[j] = &g[i][j]; break;
                case Move::right: where[j] = &g[i][size - j - 1]; break;
            }
            temp[j] = *where[j];
        }
        compress(temp);
        combine(temp);
        compress(temp);
        for (std::size_t j = 0; j < size; j++) *where[j] = temp[j];
    }
}
