#include <algorithm>
#include <array>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

int toNumber(cell text) { return std::stoi(text, nullptr, 16); }

cell toCell(int number) {
    std::ostringstream os;
    os << std::showbase << std::hex << number;
    return os.str();
}

void process(std::vector<cell>& line) {
    int original = line.size();
    // step 1: get rid of the gaps
    for (int i = 0; i < (int)line.size(); i++) {
        if (line[i] == "") {
            line.erase(line.begin() + i);
        }
    }
    // step 2: combine
    for (int i = 0; i < (int)line.size() - 1; i++) {
        if (line[i] != "" && line[i] == line[i + 1]) {
            line[i] = toCell(toNumber(line[i]) * 2);
            line.erase(line.begin() + i + 1);
        }
    }
    // step 3: fill back up
    while ((int)line.size() < original) line.push_back("");
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (std::size_t i = 0; i < size; i++) {
        std::vector<cell> line;
        if (direction == Move::left || direction == Move::right) {
            line.assign(g[i].begin(), g[i].end());
            if (direction == Move::right) std::reverse(line.begin(), line.end());
            process(line);
            if (direction == Move::right) std::reverse(line.begin(), line.end());
            std::copy(line.begin(), line.end(), g[i].begin());
        } else {
            for (std::size_t j = 0; j < size; j++) line.push_back(g[j][i]);
            if (direction == Move::down) std::reverse(line.begin(), line.end());
            process(line);
            if (direction == Move::down) std::reverse(line.begin(), line.end());
            for (std::size_t j = 0; j < size; j++) g[j][i] = line[j];
        }
    }
}
