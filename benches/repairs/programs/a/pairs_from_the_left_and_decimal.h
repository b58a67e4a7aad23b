#include <array>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

std::vector<cell> mergeList(std::vector<cell> list) {
    std::vector<cell> done;
    std::size_t i = 0;
    while (i < list.size()) {
        if (i + 1 < list.size() && list[i] == list[i + 1]) {
            int value = std::stoi(list[i], nullptr, 16) * 2;
            done.push_back("0x" + std::to_string(value));
            i += 2;
        } else {
            done.push_back(list[i]);
            i += 1;
        }
    }
    return done;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    if (direction == Move::left || direction == Move::right) {
        for (std::size_t y = 0; y < size; y++) {
            std::vector<cell> list;
            for (std::size_t x = 0; x < size; x++)
                if (g[y][x] != "") list.push_back(g[y][x]);
            list = mergeList(list);
            // fill up with blanks on the side we are moving away from
            while (list.size() != size) {
                if (direction == Move::left) list.push_back("");
                else list.insert(list.begin(), "");
            }
            for (std::size_t x = 0; x < size; x++) g[y][x] = list[x];
        }
    } else {
        for (std::size_t x = 0; x < size; x++) {
            std::vector<cell> list;
            for (std::size_t y = 0; y < size; y++)
                if (g[y][x] != "") list.push_back(g[y][x]);
            list = mergeList(list);
            while (list.size() != size) {
                if (direction == Move::up) list.push_back("");
                else list.insert(list.begin(), "");
            }
            for (std::size_t y = 0; y < size; y++) g[y][x] = list[y];
        }
    }
}
