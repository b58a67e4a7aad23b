#pragma once

#include <algorithm>
#include <array>
#include <sstream>
#include <string>
#include <vector>

namespace exam {

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
using Grid = std::array<std::array<cell, size>, size>;

// flips the grid over its diagonal
template <std::size_t size>
void transpose(Grid<size>& g) {
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      std::swap(g[i][j], g[j][i]);
    }
  }
}

template <std::size_t size>
void mirror(Grid<size>& g) {
  for (auto& row : g) std::reverse(row.begin(), row.end());
}

template <std::size_t size>
void shiftLeft(Grid<size>& g) {
  for (auto& row : g) {
    std::vector<int> nums;
    for (auto& c : row) {
      if (!c.empty()) nums.push_back(std::stoi(c, nullptr, 16));
      c = "";
    }
    for (std::size_t i = 0; i + 1 < nums.size(); ++i) {
      if (nums[i] == nums[i + 1]) {
        nums[i] *= 2;
        nums.erase(nums.begin() + i + 1);
      }
    }
    for (std::size_t i = 0; i < nums.size(); ++i) {
      std::ostringstream os;
      os << std::showbase << std::hex << nums[i];
      row[i] = os.str();
    }
  }
}

template <std::size_t size>
void move_0x800(Grid<size>& g, Move direction) {
  bool vertical = direction == Move::up || direction == Move::down;
  bool backwards = direction == Move::right || direction == Move::down;
  if (vertical) transpose(g);
  if (backwards) mirror(g);
  shiftLeft(g);
  if (backwards) mirror(g);
  if (vertical) transpose(g);
}

}  // namespace exam
