#include <array>
#include <deque>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

// takes the next finished tile off the front of the queue
cell take(std::deque<cell>& q) {
    if (q.empty()) return "";
    cell first = q.front();
    q.pop_front();
    if (!q.empty() && q.front() == first) {
        q.pop_front();
        std::stringstream ss;
        ss << "0x" << std::hex << std::stol(first, nullptr, 0) * 2;
        return ss.str();
    }
    return first;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (std::size_t i = 0; i < size; ++i) {
        std::deque<cell> q;
        for (std::size_t j = 0; j < size; ++j) {
            if (direction == Move::left && g[i][j] != "") q.push_back(g[i][j]);
            if (direction == Move::right && g[i][j] != "") q.push_front(g[i][j]);
            if (direction == Move::up && g[j][i] != "") q.push_back(g[j][i]);
            if (direction == Move::down && g[j][i] != "") q.push_front(g[j][i]);
        }
        if (direction == Move::left) {
            for (std::size_t j = 0; j < size; ++j) g[i][j] = take(q);
        } else if (direction == Move::right) {
            for (std::size_t j = size - 1; j >= 0; --j) g[i][j] = take(q);
        } else if (direction == Move::up) {
            for (std::size_t j = 0; j < size; ++j) g[j][i] = take(q);
        } else {
            for (std::size_t j = size - 1; j >= 0; --j) g[j][i] = take(q);
        }
    }
}
