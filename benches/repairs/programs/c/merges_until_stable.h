#include <array>
#include <string>

using cell = std::string;
enum class Move { up, down, left, right };

// 1 -> 2 -> 4 -> 8 -> 10, the zeros stay the same
cell bigger(cell c)
{
    if (c[2] == '1') c[2] = '2';
    else if (c[2] == '2') c[2] = '4';
    else if (c[2] == '4') c[2] = '8';
    else { c[2] = '1'; c += "0"; }
    return c;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction)
{
    int dx = 0, dy = 0;
    if (direction == Move::up) dy = -1;
    if (direction == Move::down) dy = 1;
    if (direction == Move::left) dx = -1;
    if (direction == Move::right) dx = 1;

    int len = size;
    bool changed = true;
    while (changed)
    {
        changed = false;
        for (int y = 0; y < len; y++)
        {
            for (int x = 0; x < len; x++)
            {
                int nx = x + dx, ny = y + dy;
                if (nx < 0 || ny < 0 || nx >= len || ny >= len) continue;
                if (g[y][x] == "") continue;
                if (g[ny][nx] == "")
                {
                    g[ny][nx] = g[y][x];
                    g[y][x] = "";
                    changed = true;
                }
                else if (g[ny][nx] == g[y][x])
                {
                    g[ny][nx] = bigger(g[y][x]);
                    g[y][x] = "";
                    changed = true;
                }
            }
        }
    }
}
