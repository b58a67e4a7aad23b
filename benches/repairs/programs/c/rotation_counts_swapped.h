#include <array>
#include <cstdio>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t N>
using Grid = std::array<std::array<cell, N>, N>;

/* turn the grid 90 degrees clockwise */
template <std::size_t N>
void turn(Grid<N>& g) {
  Grid<N> old = g;
  for (std::size_t y = 0; y < N; ++y)
    for (std::size_t x = 0; x < N; ++x)
      g[x][N - 1 - y] = old[y][x];
}

template <std::size_t N>
void pushLeft(Grid<N>& g) {
  for (auto& row : g) {
    std::array<cell, N> fresh;
    int count = 0;
    bool canJoin = false;
    for (const cell& c : row) {
      if (c.empty()) continue;
      if (canJoin && fresh[count - 1] == c) {
        char buf[20];
        sprintf(buf, "0x%x", std::stoi(c, nullptr, 16) * 2);
        fresh[count - 1] = buf;
        canJoin = false;
      } else {
        fresh[count++] = c;
        canJoin = true;
      }
    }
    row = fresh;
  }
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction) {
  int turns = 0;
  switch (direction) {
    case Move::left:  turns = 0; break;
    case Move::up:    turns = 1; break;
    case Move::right: turns = 2; break;
    case Move::down:  turns = 3; break;
  }
  for (int t = 0; t < turns; ++t) turn(g);
  pushLeft(g);
  for (int t = turns; t < 4; ++t) turn(g);
}
