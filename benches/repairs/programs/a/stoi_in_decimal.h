#include <array>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using cell = std::string;
enum class Move { up, down, left, right };

/* turn a cell into a number, blank is 0 */
int toNumber(cell c)
{
    if (c.length() == 0)
    {
        return 0;
    }
    std::string digits = c.substr(2);
    return std::stoi(digits);
}

/* and back again */
cell toCell(int n)
{
    if (n == 0)
    {
        return "";
    }
    std::stringstream stream;
    stream << std::hex << n;
    return "0x" + stream.str();
}

std::vector<int> collapse(std::vector<int> line)
{
    std::vector<int> result;
    int waiting = 0;
    for (int n : line)
    {
        if (n == 0) continue;
        if (n == waiting)
        {
            result.back() = n + n;
            waiting = 0;
        }
        else
        {
            result.push_back(n);
            waiting = n;
        }
    }
    result.resize(line.size());
    return result;
}

template <std::size_t size>
void move_0x800(std::array<std::array<cell, size>, size>& g, Move direction)
{
    for (std::size_t a = 0; a < size; a++)
    {
        std::vector<cell*> where;
        for (std::size_t b = 0; b < size; b++)
        {
            if (direction == Move::left) where.push_back(&g[a][b]);
            else if (direction == Move::right) where.push_back(&g[a][size - b - 1]);
            else if (direction == Move::up) where.push_back(&g[b][a]);
            else where.push_back(&g[size - b - 1][a]);
        }
        std::vector<int> line;
        for (cell* p : where) line.push_back(toNumber(*p));
        line = collapse(line);
        for (std::size_t b = 0; b < size; b++) *where[b] = toCell(line[b]);
    }
}
