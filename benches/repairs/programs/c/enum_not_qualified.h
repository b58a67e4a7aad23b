#include <array>
#include <sstream>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (int i = 0; i < size; i++) {
        std::vector<cell*> cells;
        for (int j = 0; j < size; j++) {
            if (direction == up) cells.push_back(&g[j][i]);
            if (direction == down) cells.push_back(&g[size - 1 - j][i]);
            if (direction == left) cells.push_back(&g[i][j]);
            if (direction == right) cells.push_back(&g[i][size - 1 - j]);
        }
        std::vector<int> values;
        for (cell* p : cells) {
            if (*p != "") values.push_back(std::stoi(*p, nullptr, 16));
            *p = "";
        }
        int place = 0;
        for (int k = 0; k < values.size(); k++) {
            int total = values[k];
            if (k + 1 < values.size() && values[k + 1] == total) {
                total += values[++k];
            }
            std::stringstream ss;
            ss << "0x" << std::hex << total;
            *cells[place++] = ss.str();
        }
    }
}
