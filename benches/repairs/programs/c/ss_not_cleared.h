#include <array>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

using cell = string;
enum class Move { up, down, left, right };

vector<cell> squash(vector<cell> in, size_t n)
{
    vector<cell> out;
    stringstream ss;
    size_t i = 0;
    while (i < in.size())
    {
        if (i + 1 < in.size() && in[i] == in[i + 1])
        {
            int v = stoi(in[i], 0, 16);
            ss << "0x" << hex << v + v;
            out.push_back(ss.str());
            i += 2;
        }
        else
        {
            out.push_back(in[i]);
            i++;
        }
    }
    out.resize(n);
    return out;
}

template <size_t size>
void move_0x800(array<array<cell, size>, size>& g, Move direction)
{
    bool vertical = (direction == Move::up || direction == Move::down);
    bool backwards = (direction == Move::down || direction == Move::right);
    for (size_t a = 0; a < size; a++)
    {
        vector<cell> v;
        for (size_t b = 0; b < size; b++)
        {
            size_t p = backwards ? size - 1 - b : b;
            cell c = vertical ? g[p][a] : g[a][p];
            if (c != "") v.push_back(c);
        }
        v = squash(v, size);
        for (size_t b = 0; b < size; b++)
        {
            size_t p = backwards ? size - 1 - b : b;
            if (vertical) g[p][a] = v[b];
            else g[a][p] = v[b];
        }
    }
}
