#pragma once
#include <array>
#include <string>
#include <unordered_map>

using cell = std::string;
enum class Move { up, down, left, right };

inline cell levelUp(const cell& c) {
    static std::unordered_map<std::string, std::string> table{
        {"0x1", "0x2"}, {"0x2", "0x4"}, {"0x4", "0x8"}, {"0x8", "0x10"},
        {"0x10", "0x20"}, {"0x20", "0x40"}, {"0x40", "0x80"},
        {"0x80", "0x100"}, {"0x100", "0x200"}, {"0x200", "0x400"},
        {"0x400", "0x800"},
    };
    return table[c];
}

/**
 * Pushes one line towards (r, c).
 * @param dr row step going away from the wall
 * @param dc column step going away from the wall
 */
template <std::size_t size>
void pushLine(std::array<std::array<cell, size>, size>& g, int r, int c, int dr, int dc) {
    int write = 0;
    cell held = "";
    for (int read = 0; read < int(size); read++) {
        cell now = g[r + read * dr][c + read * dc];
        g[r + read * dr][c + read * dc] = "";
        if (now == "") {
            continue;
        }
        if (now == held) {
            g[r + (write - 1) * dr][c + (write - 1) * dc] = levelUp(now);
            held = "";
        } else {
            g[r + write * dr][c + write * dc] = now;
            held = now;
            write++;
        }
    }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (int i = 0; i < int(size); i++) {
        switch (direction) {
            case Move::left:
                pushLine(g, i, 0, 0, 1);
                break;
            case Move::right:
                pushLine(g, i, size - 1, 0, -1);
                break;
            case Move::up:
                pushLine(g, 0, i, 1, 0);
            case Move::down:
                pushLine(g, size - 1, i, -1, 0);
                break;
        }
    }
}
