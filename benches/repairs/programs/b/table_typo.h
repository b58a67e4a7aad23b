#ifndef GAME_H
#define GAME_H

#include <array>
#include <deque>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

inline cell upgrade(const cell& t) {
    if (t == "0x1") return "0x2";
    else if (t == "0x2") return "0x4";
    else if (t == "0x4") return "0x8";
    else if (t == "0x8") return "0x16";
    else if (t == "0x10") return "0x20";
    else if (t == "0x20") return "0x40";
    else if (t == "0x40") return "0x80";
    else if (t == "0x80") return "0x100";
    else if (t == "0x100") return "0x200";
    else if (t == "0x200") return "0x400";
    return "0x800";
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    const bool sideways = (direction == Move::left || direction == Move::right);
    const bool toStart = (direction == Move::left || direction == Move::up);

    for (std::size_t lane = 0; lane < size; lane++) {
        // queue up the tiles, closest to the wall first
        std::deque<cell> q;
        for (std::size_t k = 0; k < size; k++) {
            cell t = sideways ? g[lane][k] : g[k][lane];
            if (t.empty()) continue;
            if (toStart) q.push_back(t);
            else q.push_front(t);
        }

        // deal them back out
        for (std::size_t k = 0; k < size; k++) {
            cell t;
            if (!q.empty()) {
                t = q.front();
                q.pop_front();
                if (!q.empty() && q.front() == t) {
                    t = upgrade(t);
                    q.pop_front();
                }
            }
            std::size_t idx = toStart ? k : size - 1 - k;
            if (sideways) g[lane][idx] = t;
            else g[idx][lane] = t;
        }
    }
}

#endif
