#include <array>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>
#include <algorithm>
using cell = std::string;
enum class Move { up, down, left, right };

template <typename G> void mirror(G& g) {
    for (auto& r : g) std::reverse(r.begin(), r.end());
}

template <typename G> void diagonal(G& g) {
    G t;
    for (unsigned i = 0; i < g.size(); i++)
        for (unsigned j = 0; j < g.size(); j++) t[j][i] = g[i][j];
    g = t;
}

template <typename G> void goLeft(G& g) {
    for (auto& r : g) {
        std::vector<cell> keep;
        for (auto& c : r) if (c != "") keep.push_back(c);
        r.fill("");
        int out = 0;
        for (unsigned k = 0; k < keep.size(); k++) {
            if (k + 1 < keep.size() && keep[k] == keep[k + 1]) {
                std::stringstream h;
                h << std::hex << 2 * std::stoi(keep[k], nullptr, 16);
                r[out++] = h.str();
                k++;
            } else r[out++] = keep[k];
        }
    }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    if (direction == Move::left) {
        goLeft(g);
    } else if (direction == Move::right) {
        mirror(g);
        goLeft(g);
        mirror(g);
    } else if (direction == Move::up) {
        diagonal(g);
        goLeft(g);
        diagonal(g);
    } else {
        diagonal(g);
        mirror(g);
        goLeft(g);
        diagonal(g);
    }
}
