#include <array>
#include <sstream>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

struct Pos {
    std::size_t row;
    std::size_t col;
};

Pos locate(Move m, std::size_t n, std::size_t line, std::size_t depth) {
    if (m == Move::up) return {depth, line};
    if (m == down) return {n - 1 - depth, line};
    if (m == Move::left) return {line, depth};
    return {line, n - 1 - depth};
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    std::array<std::array<cell, size>, size> next;
    for (std::size_t line = 0; line < size; line++) {
        std::vector<int> stack;
        bool justMerged = false;
        for (std::size_t d = 0; d < size; d++) {
            Pos p = locate(direction, size, line, d);
            if (g[p.row][p.col].empty()) continue;
            int v = std::stoi(g[p.row][p.col], nullptr, 16);
            if (!stack.empty() && stack.back() == v && !justMerged) {
                stack.back() += v;
                justMerged = true;
            } else {
                stack.push_back(v);
                justMerged = false;
            }
        }
        for (std::size_t d = 0; d < stack.size(); d++) {
            Pos p = locate(direction, size, line, d);
            std::ostringstream o;
            o << "0x" << std::hex << stack[d];
            next[p.row][p.col] = o.str();
        }
    }
    g = next;
}
