#include <array>
#include <sstream>
#include <string>
#include <vector>
using std::string; using std::vector;

using cell = string;
enum class Move { up, down, left, right };

string sumHex(const string& x, const string& y) {
    std::stringstream result;
    result << "0x" << std::hex << (std::stoi(x, 0, 16) + std::stoi(y, 0, 16));
    return result.str();
}

vector<string> mergeTiles(const vector<string>& tiles) {
    if (tiles.size() < 2) return tiles; // nothing to merge
    vector<string> merged;
    for (size_t i = 0; i < tiles.size() - 1; i++) {
        if (tiles[i] == tiles[i + 1]) {
            merged.push_back(sumHex(tiles[i], tiles[i + 1]));
            i++; // skip partner
        } else {
            merged.push_back(tiles[i]);
        }
    }
    return merged;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    std::array<std::array<cell, size>, size> next{};
    const bool horizontal = direction == Move::left || direction == Move::right;
    const bool toStart = direction == Move::left || direction == Move::up;
    for (size_t i = 0; i < size; i++) {
        vector<string> tiles;
        for (size_t j = 0; j < size; j++) {
            const string& t = horizontal ? g[i][j] : g[j][i];
            if (t.empty()) continue;
            tiles.insert(toStart ? tiles.end() : tiles.begin(), t);
        }
        size_t j = toStart ? 0 : size - 1;
        for (const string& t : mergeTiles(tiles)) {
            if (horizontal) next[i][j] = t; else next[j][i] = t;
            if (toStart) j++; else j--;
        }
    }
    g = next;
}
