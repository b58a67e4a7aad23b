#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

const std::vector<cell> order = {"0x1",  "0x2",  "0x4",   "0x8",   "0x10",  "0x20",
                                 "0x40", "0x80", "0x100", "0x200", "0x400", "0x800"};

template <std::size_t size>
void swapAxes(std::array<std::array<cell, size>, size>& g) {
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < i; ++j) g[i][j].swap(g[j][i]);
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
  if (direction == Move::up || direction == Move::down) swapAxes(g);
  const bool rev = direction == Move::down || direction == Move::right;

  for (auto& row : g) {
    std::vector<cell> kept;
    std::copy_if(row.begin(), row.end(), std::back_inserter(kept),
                 [](const cell& c) { return c.size() > 0; });
    if (rev) std::reverse(kept.begin(), kept.end());

    auto it = std::adjacent_find(kept.begin(), kept.end());
    while (it != kept.end()) {
      *it = *(std::find(order.begin(), order.end(), *it) + 1);
      it = kept.erase(it + 1)
      it = std::adjacent_find(it, kept.end());
    }

    kept.resize(size);
    if (rev) std::reverse(kept.begin(), kept.end());
    std::copy(kept.begin(), kept.end(), row.begin());
  }

  if (direction == Move::up || direction == Move::down) swapAxes(g);
}
