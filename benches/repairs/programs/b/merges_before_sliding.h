#include <algorithm>
#include <array>
#include <sstream>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

namespace helpers {

inline auto times_two(cell const& c) -> cell {
    auto in = std::istringstream{c};
    auto v = 0;
    in >> std::hex >> v;
    auto out = std::ostringstream{};
    out << "0x" << std::hex << (v << 1);
    return out.str();
}

template <typename It>
void process(It first, It last) {
    // step 1: neighbours that match become one tile
    for (auto it = first; it + 1 != last; ++it) {
        if (!it->empty() && *it == *(it + 1)) {
            *it = times_two(*it);
            (it + 1)->clear();
        }
    }
    // step 2: push the blanks to the back
    std::stable_partition(first, last, [](cell const& c) { return !c.empty(); });
}

}  // namespace helpers

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
    for (auto i = std::size_t{0}; i < size; ++i) {
        if (direction == Move::left) {
            helpers::process(g[i].begin(), g[i].end());
        } else if (direction == Move::right) {
            helpers::process(g[i].rbegin(), g[i].rend());
        } else {
            auto column = std::array<cell, size>{};
            for (auto j = std::size_t{0}; j < size; ++j) column[j] = g[j][i];
            if (direction == Move::up) helpers::process(column.begin(), column.end());
            else helpers::process(column.rbegin(), column.rend());
            for (auto j = std::size_t{0}; j < size; ++j) g[j][i] = column[j];
        }
    }
}
