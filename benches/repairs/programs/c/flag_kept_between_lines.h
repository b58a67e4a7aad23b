#include <array>
#include <sstream>
#include <stack>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

/*
 * Idea: push the tiles of every line on a stack, starting at the wall.
 * If the top is the same we merge instead of pushing.
 */
template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    auto get = [&](int line, int idx) -> cell& {
        if (direction == Move::left) return g[line][idx];
        if (direction == Move::up) return g[idx][line];
        if (direction == Move::right) return g[line][size - 1 - idx];
        return g[size - 1 - idx][line];
    };

    bool justMerged = false;
    for (int line = 0; line < (int)size; line++) {
        std::stack<int> st;
        for (int idx = 0; idx < (int)size; idx++) {
            if (get(line, idx).empty()) continue;
            int value = std::stoi(get(line, idx), nullptr, 16);
            get(line, idx) = "";
            if (!st.empty() && st.top() == value && !justMerged) {
                st.top() += value;
                justMerged = true;
            } else {
                st.push(value);
            }
        }
        while (!st.empty()) {
            std::ostringstream text;
            text << "0x" << std::hex << st.top();
            get(line, st.size() - 1) = text.str();
            st.pop();
        }
    }
}
