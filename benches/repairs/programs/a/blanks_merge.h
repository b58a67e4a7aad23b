#include <array>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

// Removes the gaps and pads the end with blanks
std::vector<cell> compress(const std::vector<cell>& in) {
    std::vector<cell> out;
    for (const cell& c : in) {
        if (c != "") out.push_back(c);
    }
    while (out.size() < in.size()) out.push_back("");
    return out;
}

// Joins equal neighbours
std::vector<cell> join(std::vector<cell> v) {
    for (unsigned i = 0; i < v.size() - 1; i++) {
        if (v.at(i) == v.at(i + 1)) {
            int sum = std::stoi(v.at(i), 0, 16) + std::stoi(v.at(i + 1), 0, 16);
            std::stringstream hex;
            hex << "0x" << std::setbase(16) << sum;
            v.at(i) = hex.str();
            v.at(i + 1) = "";
        }
    }
    return v;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    bool isRow = direction == Move::left or direction == Move::right;
    bool flipped = direction == Move::down or direction == Move::right;

    for (unsigned i = 0; i < size; i++) {
        std::vector<cell> v;
        for (unsigned j = 0; j < size; j++) {
            unsigned k = flipped ? size - j - 1 : j;
            v.push_back(isRow ? g[i][k] : g[k][i]);
        }

        v = compress(join(compress(v)));

        for (unsigned j = 0; j < size; j++) {
            unsigned k = flipped ? size - j - 1 : j;
            if (isRow) {
                g[i][k] = v[j];
            } else {
                g[k][i] = v[j];
            }
        }
    }
}
