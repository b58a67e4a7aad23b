#include <array>
#include <string>
#include <cstdio>
#include <cstdlib>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
class Mover {
public:
    Mover(std::array<std::array<cell, size>, size>& grid, Move d) : grid_(grid), d_(d) {}

    void slide(int line) {
        for (int pass = 0; pass < n; pass++)
            for (int i = 0; i < n - 1; i++)
                if (tile(line, i) == "") tile(line, i).swap(tile(line, i + 1));
    }

    void merge(int line) {
        for (int i = 0; i < n - 1; i++) {
            if (tile(line, i) != "" && tile(line, i) == tile(line, i + 1)) {
                char buffer[32];
                snprintf(buffer, 32, "%#lx", strtol(tile(line, i).c_str(), NULL, 16) * 2);
                tile(line, i) = buffer;
                tile(line, i + 1) = "";
            }
        }
    }

private:
    cell& tile(int line, int i) {
        if (d_ == Move::right or d_ == Move::down) i = n - 1 - i;
        if (d_ == Move::up or d_ == Move::down) return grid_[i][line];
        return grid_[line][i];
    }
    std::array<std::array<cell, size>, size>& grid_;
    Move d_;
    int n = size;
};

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    Mover<size> m(g, direction);
    for (std::size_t line = 0; line < size; line++) {
        m.merge(line);
        m.slide(line);
    }
}
