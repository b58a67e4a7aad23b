#include <array>
#include <sstream>
#include <string>
#include <vector>
using std::string;
using std::vector;

using cell = std::string;
enum class Move { up, down, left, right };

class Line {
public:
    void add(const string& s) {
        if (s != "") {
            tiles_.push_back(std::stoi(s, nullptr, 0));
        }
    }

    void combine() {
        for (size_t i = 0; i < tiles_.size() - 1; i++) {
            if (tiles_[i] == tiles_[i + 1]) {
                tiles_[i] += tiles_[i + 1];
                tiles_.erase(tiles_.begin() + i + 1);
            }
        }
    }

    string get(size_t i) const {
        if (i >= tiles_.size()) {
            return "";
        }
        std::ostringstream oss;
        oss << "0x" << std::hex << tiles_[i];
        return oss.str();
    }

private:
    vector<int> tiles_;
};

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    const size_t last = size - 1;
    for (size_t i = 0; i < size; i++) {
        Line line;
        for (size_t j = 0; j < size; j++) {
            switch (direction) {
            case Move::up:    line.add(g[j][i]); break;
            case Move::down:  line.add(g[last - j][i]); break;
            case Move::left:  line.add(g[i][j]); break;
            case Move::right: line.add(g[i][last - j]); break;
            }
        }
        line.combine();
        for (size_t j = 0; j < size; j++) {
            switch (direction) {
            case Move::up:    g[j][i] = line.get(j); break;
            case Move::down:  g[last - j][i] = line.get(j); break;
            case Move::left:  g[i][j] = line.get(j); break;
            case Move::right: g[i][last - j] = line.get(j); break;
            }
        }
    }
}
