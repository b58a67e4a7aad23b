#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

std::string mergeTiles(std::string tile) {
    std::stringstream result;
    result << "0x" << std::hex << std::stoi(tile, nullptr, 16) * 2;
    return result.str();
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    const int N = size;
    std::array<std::array<bool, size>, size> used{};

    // UP
    if (direction == Move::up) {
        for (int col = 0; col < N; col++) {
            for (int row = 1; row < N; row++) {
                if (g[row][col] == "") continue;
                int k = row;
                while (g[k - 1][col] == "" && k > 0) {
                    std::swap(g[k - 1][col], g[k][col]);
                    k--;
                }
                if (k > 0 && g[k - 1][col] == g[k][col] && !used[k - 1][col]) {
                    g[k - 1][col] = mergeTiles(g[k][col]);
                    g[k][col] = "";
                    used[k - 1][col] = true;
                }
            }
        }
    }
    // DOWN
    if (direction == Move::down) {
        for (int col = 0; col < N; col++) {
            for (int row = N - 2; row >= 0; row--) {
                if (g[row][col] == "") continue;
                int k = row;
                while (g[k + 1][col] == "" && k < N - 1) {
                    std::swap(g[k + 1][col], g[k][col]);
                    k++;
                }
                if (k < N - 1 && g[k + 1][col] == g[k][col] && !used[k + 1][col]) {
                    g[k + 1][col] = mergeTiles(g[k][col]);
                    g[k][col] = "";
                    used[k + 1][col] = true;
                }
            }
        }
    }
    // LEFT
    if (direction == Move::left) {
        for (int row = 0; row < N; row++) {
            for (int col = 1; col < N; col++) {
                if (g[row][col] == "") continue;
                int k = col;
                while (g[row][k - 1] == "" && k > 0) {
                    std::swap(g[row][k - 1], g[row][k]);
                    k--;
                }
                if (k > 0 && g[row][k - 1] == g[row][k] && !used[row][k - 1]) {
                    g[row][k - 1] = mergeTiles(g[row][k]);
                    g[row][k] = "";
                    used[row][k - 1] = true;
                }
            }
        }
    }
    // RIGHT
    if (direction == Move::right) {
        for (int row = 0; row < N; row++) {
            for (int col = N - 2; col >= 0; col--) {
                if (g[row][col] == "") continue;
                int k = col;
                while (g[row][k + 1] == "" && k < N - 1) {
                    std::swap(g[row][k + 1], g[row][k]);
                    k++;
                }
                if (k < N - 1 && g[row][k + 1] == g[row][k] && !used[row][k + 1]) {
                    g[row][k + 1] = mergeTiles(g[row][k]);
                    g[row][k] = "";
                    used[row][k + 1] = true;
                }
            }
        }
    }
}
