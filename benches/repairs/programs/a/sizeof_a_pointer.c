// Lab 6: 2048
#include <stdbool.h>
#include <string.h>

enum Move { UP, DOWN, LEFT, RIGHT };

void rotate_cw(int board[4][4]) {
  int copy[4][4];
  for (int r = 0; r < 4; r++) {
    for (int c = 0; c < 4; c++) {
      copy[r][c] = board[3 - c][r];
    }
  }
  memcpy(board, copy, sizeof(copy));
}

void row_left(int row[]) {
  int result[4] = {0, 0, 0, 0};
  int next = 0;
  for (int c = 0; c < 4; c++) {
    if (row[c] == 0) {
      continue;
    }
    if (result[next] == 0) {
      result[next] = row[c];
    } else if (result[next] == row[c]) {
      result[next] += row[c];
      next++;
    } else {
      next++;
      result[next] = row[c];
    }
  }
  memcpy(row, result, sizeof(row));
}

void move(int board[4][4], enum Move direction) {
  int before = 0;
  switch (direction) {
    case LEFT: before = 0; break;
    case DOWN: before = 1; break;
    case RIGHT: before = 2; break;
    case UP: before = 3; break;
  }
  for (int i = 0; i < before; i++) rotate_cw(board);
  for (int r = 0; r < 4; r++) row_left(board[r]);
  for (int i = 0; i < (4 - before) % 4; i++) rotate_cw(board);
}
