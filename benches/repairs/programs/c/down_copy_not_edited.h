#include <array>
#include <sstream>
#include <string>

namespace game2048
{
    using cell = std::string;
    enum class Move { up, down, left, right };

    inline void doubleUp(cell &c)
    {
        unsigned x;
        std::istringstream(c) >> std::hex >> x;
        std::ostringstream o;
        o << "0x" << std::hex << (x << 1);
        c = o.str();
    }

    template <std::size_t size>
    void move_0x800(std::array<std::array<cell, size>, size> &g, Move direction)
    {
        const int N = size;
        switch (direction)
        {
        case Move::left:
            for (int a = 0; a < N; a++)
                for (int b = 0; b < N; b++)
                    for (int k = b + 1; k < N; k++)
                    {
                        if (g[a][k].empty()) continue;
                        if (g[a][b].empty()) { g[a][b] = g[a][k]; g[a][k] = ""; continue; }
                        if (g[a][b] == g[a][k]) { doubleUp(g[a][b]); g[a][k] = ""; }
                        break;
                    }
            break;
        case Move::right:
            for (int a = 0; a < N; a++)
                for (int b = N - 1; b >= 0; b--)
                    for (int k = b - 1; k >= 0; k--)
                    {
                        if (g[a][k].empty()) continue;
                        if (g[a][b].empty()) { g[a][b] = g[a][k]; g[a][k] = ""; continue; }
                        if (g[a][b] == g[a][k]) { doubleUp(g[a][b]); g[a][k] = ""; }
                        break;
                    }
            break;
        case Move::up:
            for (int a = 0; a < N; a++)
                for (int b = 0; b < N; b++)
                    for (int k = b + 1; k < N; k++)
                    {
                        if (g[k][a].empty()) continue;
                        if (g[b][a].empty()) { g[b][a] = g[k][a]; g[k][a] = ""; continue; }
                        if (g[b][a] == g[k][a]) { doubleUp(g[b][a]); g[k][a] = ""; }
                        break;
                    }
            break;
        case Move::down:
            for (int a = 0; a < N; a++)
                for (int b = N - 1; b >= 0; b--)
                    for (int k = b - 1; k >= 0; k--)
                    {
                        if (g[k][a].empty()) continue;
                        if (g[b][a].empty()) { g[b][a] = g[k][a]; g[k][a] = ""; continue; }
                        if (g[b][a] == g[k][a]) { doubleUp(g[b][a]); g[a][k] = ""; }
                        break;
                    }
            break;
        }
    }
}
