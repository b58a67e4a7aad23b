#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

// Works on a copy of the grid made of ints because strings are a pain
template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    int nums[size][size];

    for (std::size_t i = 0; i < size; i++) {
        for (std::size_t j = 0; j < size; j++) {
            std::size_t jj = j;
            if (direction == Move::right || direction == Move::down) jj = size - 1 - j;
            cell c = (direction == Move::left || direction == Move::right) ? g[i][jj] : g[jj][i];
            nums[i][j] = c == "" ? 0 : std::stoi(c, nullptr, 16);
        }
    }

    for (std::size_t i = 0; i < size; i++) {
        std::size_t used = 0;
        for (std::size_t j = 0; j < size; j++) {
            int v = nums[i][j];
            nums[i][j] = 0;
            if (v != 0) nums[i][used++] = v;
        }
        for (std::size_t j = 0; j + 1 < size; j++) {
            if (nums[i][j] != 0 && nums[i][j] == nums[i][j + 1]) {
                nums[i][j] *= 2;
                for (std::size_t k = j + 1; k + 1 < size; k++) {
                    nums[i][k] = nums[i][k + 1];
                }
                nums[i][size - 1] = 0;
                break;
            }
        }
    }

    for (std::size_t i = 0; i < size; i++) {
        for (std::size_t j = 0; j < size; j++) {
            std::size_t jj = j;
            if (direction == Move::right || direction == Move::down) jj = size - 1 - j;
            std::ostringstream out;
            if (nums[i][j] > 0) out << "0x" << std::hex << nums[i][j];
            if (direction == Move::left || direction == Move::right) g[i][jj] = out.str();
            else g[jj][i] = out.str();
        }
    }
}
