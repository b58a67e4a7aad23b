#include <array>
#include <string>
#include <sstream>

using cell = std::string;
enum class Move { up, down, left, right };

template <std::size_t size>
cell& pick(std::array<std::array<cell, size>, size>& g, Move d, int line, int k)
{
  int far = size - 1 - k;
  if (d == Move::left) return g[line][k];
  if (d == Move::right) return g[line][far];
  if (d == Move::up) return g[k][line];
  return g[far][line];
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction)
{
  // a tile can only be merged once per turn
  bool merged[size] = {};

  for (int line = 0; line < (int)size; line++)
  {
    for (int k = 1; k < (int)size; k++)
    {
      if (pick(g, direction, line, k).empty())
        continue;

      int p = k;
      while (p > 0 && pick(g, direction, line, p - 1).empty())
      {
        pick(g, direction, line, p - 1) = pick(g, direction, line, p);
        pick(g, direction, line, p) = "";
        p--;
      }

      if (p > 0 && !merged[p - 1] && pick(g, direction, line, p - 1) == pick(g, direction, line, p))
      {
        long v = std::stol(pick(g, direction, line, p), nullptr, 16);
        std::stringstream ss;
        ss << "0x" << std::hex << 2 * v;
        pick(g, direction, line, p - 1) = ss.str();
        pick(g, direction, line, p) = "";
        merged[p - 1] = true;
      }
    }
  }
}
