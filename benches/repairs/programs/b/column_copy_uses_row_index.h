#include <array>
#include <string>
#include <cstdio>
using namespace std;

using cell = string;
enum class Move { up, down, left, right };

string add(string a, string b)
{
	char buf[20];
	sprintf(buf, "0x%x", stoi(a, 0, 16) + stoi(b, 0, 16));
	return buf;
}

template <size_t size>
void gravity(array<array<cell, size>, size>& g, Move d)
{
	int n = size;
	for (int pass = 0; pass < n; pass++)
		for (int i = 0; i < n; i++)
			for (int j = 0; j < n - 1; j++)
			{
				if (d == Move::left && g[i][j] == "") swap(g[i][j], g[i][j + 1]);
				if (d == Move::right && g[i][j + 1] == "") swap(g[i][j], g[i][j + 1]);
				if (d == Move::up && g[j][i] == "") swap(g[j][i], g[j + 1][i]);
				if (d == Move::down && g[j + 1][i] == "") swap(g[j][i], g[j + 1][i]);
			}
}

template <size_t size>
void move_0x800(array<array<cell, size>, size>& g, Move direction)
{
	int n = size;
	gravity(g, direction);

	switch (direction)
	{
	case Move::left:
		for (int i = 0; i < n; i++)
			for (int j = 0; j < n - 1; j++)
				if (g[i][j] != "" && g[i][j] == g[i][j + 1])
				{
					g[i][j] = add(g[i][j], g[i][j + 1]);
					g[i][j + 1] = "";
				}
		break;
	case Move::right:
		for (int i = 0; i < n; i++)
			for (int j = n - 1; j > 0; j--)
				if (g[i][j] != "" && g[i][j] == g[i][j - 1])
				{
					g[i][j] = add(g[i][j], g[i][j - 1]);
					g[i][j - 1] = "";
				}
		break;
	case Move::up:
		for (int i = 0; i < n; i++)
			for (int j = 0; j < n - 1; j++)
				if (g[j][i] != "" && g[j][i] == g[j + 1][i])
				{
					g[j][i] = add(g[j][i], g[j + 1][i]);
					g[j + 1][i] = "";
				}
		break;
	case Move::down:
		for (int i = 0; i < n; i++)
			for (int j = n - 1; j > 0; j--)
				if (g[j][i] != "" && g[j][i] == g[j - 1][i])
				{
					g[j][i] = add(g[j][i], g[j - 1][i]);
					g[i][j - 1] = "";
				}
		break;
	}

	gravity(g, direction);
}
