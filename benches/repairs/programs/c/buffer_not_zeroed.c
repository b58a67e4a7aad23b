#include <stdlib.h>

enum Move { UP, DOWN, LEFT, RIGHT };

static int *square(int board[4][4], enum Move d, int line, int k)
{
	if (d == LEFT)
		return &board[line][k];
	else if (d == RIGHT)
		return &board[line][3 - k];
	else if (d == UP)
		return &board[k][line];
	return &board[3 - k][line];
}

int move(int board[4][4], enum Move direction)
{
	int gained = 0;
	int result[4] = {0, 0, 0, 0};

	for (int line = 0; line < 4; line++) {
		int used = 0;
		int waiting = 0; // tile that can still be merged

		for (int k = 0; k < 4; k++) {
			int tile = *square(board, direction, line, k);
			if (!tile)
				continue;
			if (tile == waiting) {
				result[used - 1] = tile * 2;
				gained += tile * 2;
				waiting = 0;
			} else {
				result[used] = tile;
				used++;
				waiting = tile;
			}
		}
		for (int k = 0; k < 4; k++)
			*square(board, direction, line, k) = result[k];
	}
	return gained;
}
