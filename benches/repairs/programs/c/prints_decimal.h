#include <array>
#include <string>
using namespace std;
typedef string cell;
enum class Move { up, down, left, right };

template <size_t size>
void move_0x800(array<array<cell, size>, size>& g, Move direction) {
    int nums[size][size];
    int res[size][size] = {};
    // easier to work with ints
    for (int r = 0; r < size; r++)
        for (int c = 0; c < size; c++)
            nums[r][c] = g[r][c].empty() ? 0 : stoi(g[r][c].substr(2), nullptr, 16);

    for (int l = 0; l < size; l++) {
        int r = l, c = l, dr = 0, dc = 0;
        if (direction == Move::up) { r = 0; dr = 1; }
        else if (direction == Move::down) { r = size - 1; dr = -1; }
        else if (direction == Move::left) { c = 0; dc = 1; }
        else { c = size - 1; dc = -1; }

        int w = 0, last = 0;
        for (int s = 0; s < size; s++) {
            int v = nums[r + s * dr][c + s * dc];
            if (v == 0) continue;
            if (v == last) {
                res[r + (w - 1) * dr][c + (w - 1) * dc] = v * 2;
                last = 0;
            } else {
                res[r + w * dr][c + w * dc] = v;
                last = v;
                w++;
            }
        }
    }

    for (int r = 0; r < size; r++)
        for (int c = 0; c < size; c++)
            g[r][c] = res[r][c] == 0 ? "" : "0x" + to_string(res[r][c]);
}
