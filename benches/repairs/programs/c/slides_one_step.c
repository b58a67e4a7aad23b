/* 2048 - lab 6 */
void moveLeft(int board[4][4]) {
  int r, c;
  for (r = 0; r < 4; r++) {
    for (c = 0; c < 3; c++)
      if (board[r][c] == 0) { board[r][c] = board[r][c+1]; board[r][c+1] = 0; }
    for (c = 0; c < 3; c++)
      if (board[r][c] == board[r][c+1]) { board[r][c] *= 2; board[r][c+1] = 0; }
    for (c = 0; c < 3; c++)
      if (board[r][c] == 0) { board[r][c] = board[r][c+1]; board[r][c+1] = 0; }
  }
}

void moveRight(int board[4][4]) {
  int r, c;
  for (r = 0; r < 4; r++) {
    for (c = 3; c > 0; c--)
      if (board[r][c] == 0) { board[r][c] = board[r][c-1]; board[r][c-1] = 0; }
    for (c = 3; c > 0; c--)
      if (board[r][c] == board[r][c-1]) { board[r][c] *= 2; board[r][c-1] = 0; }
    for (c = 3; c > 0; c--)
      if (board[r][c] == 0) { board[r][c] = board[r][c-1]; board[r][c-1] = 0; }
  }
}

void moveUp(int board[4][4]) {
  int r, c;
  for (c = 0; c < 4; c++) {
    for (r = 0; r < 3; r++)
      if (board[r][c] == 0) { board[r][c] = board[r+1][c]; board[r+1][c] = 0; }
    for (r = 0; r < 3; r++)
      if (board[r][c] == board[r+1][c]) { board[r][c] *= 2; board[r+1][c] = 0; }
    for (r = 0; r < 3; r++)
      if (board[r][c] == 0) { board[r][c] = board[r+1][c]; board[r+1][c] = 0; }
  }
}

void moveDown(int board[4][4]) {
  int r, c;
  for (c = 0; c < 4; c++) {
    for (r = 3; r > 0; r--)
      if (board[r][c] == 0) { board[r][c] = board[r-1][c]; board[r-1][c] = 0; }
    for (r = 3; r > 0; r--)
      if (board[r][c] == board[r-1][c]) { board[r][c] *= 2; board[r-1][c] = 0; }
    for (r = 3; r > 0; r--)
      if (board[r][c] == 0) { board[r][c] = board[r-1][c]; board[r-1][c] = 0; }
  }
}
