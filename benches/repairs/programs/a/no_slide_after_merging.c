#include <stdio.h>

enum Move { UP, DOWN, LEFT, RIGHT };

/* p holds pointers to the cells of a line, the wall end first */
void pack(int n, int *p[])
{
	int i, j = 0;
	for (i = 0; i < n; i++) {
		if (*p[i] != 0) {
			int v = *p[i];
			*p[i] = 0;
			*p[j] = v;
			j++;
		}
	}
}

int add_pairs(int n, int *p[])
{
	int i, total = 0;
	for (i = 0; i < n - 1; i++) {
		if (*p[i] == *p[i + 1]) {
			*p[i] = *p[i] * 2;
			*p[i + 1] = 0;
			total = total + *p[i];
		}
	}
	return total;
}

int move(int size, int board[size][size], enum Move direction)
{
	int *p[size];
	int line, k;
	int score = 0;

	for (line = 0; line < size; line++) {
		for (k = 0; k < size; k++) {
			if (direction == LEFT)
				p[k] = &board[line][k];
			else if (direction == RIGHT)
				p[k] = &board[line][size - k - 1];
			else if (direction == UP)
				p[k] = &board[k][line];
			else
				p[k] = &board[size - k - 1][line];
		}
		pack(size, p);
		score += add_pairs(size, p);
	}
	return score;
}
