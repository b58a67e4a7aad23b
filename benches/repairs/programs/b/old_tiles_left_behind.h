#include <array>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

static std::string toHex(int number) {
    std::string digits = "0123456789abcdef";
    std::string text;
    while (number > 0) {
        text = digits[number % 16] + text;
        number = number / 16;
    }
    return "0x" + text;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    int n = static_cast<int>(size);
    for (int i = 0; i < n; i++) {
        // where this line starts, and which way it runs
        int row = i, col = i, rowStep = 0, colStep = 0;
        switch (direction) {
            case Move::up: row = 0; rowStep = 1; break;
            case Move::down: row = n - 1; rowStep = -1; break;
            case Move::left: col = 0; colStep = 1; break;
            case Move::right: col = n - 1; colStep = -1; break;
        }

        std::vector<int> values;
        for (int s = 0; s < n; s++) {
            cell current = g[row + s * rowStep][col + s * colStep];
            if (current != "") {
                values.push_back(std::stoi(current, nullptr, 16));
            }
        }

        std::vector<int> after;
        int count = values.size();
        for (int s = 0; s < count; s++) {
            if (s + 1 < count && values[s] == values[s + 1]) {
                after.push_back(values[s] * 2);
                s++;
            } else {
                after.push_back(values[s]);
            }
        }

        for (int s = 0; s < (int)after.size(); s++) {
            g[row + s * rowStep][col + s * colStep] = toHex(after[s]);
        }
    }
}
