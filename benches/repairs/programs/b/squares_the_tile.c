#include <stdio.h>

typedef enum Move { UP, DOWN, LEFT, RIGHT } Move;

/* takes out a[at] and lets everything behind it move up */
void removeAt(int a[], int at) {
   int i;
   for (i = at; i < 3; ++i) {
      a[i] = a[i + 1];
   }
   a[3] = 0;
}

void solveLine(int a[]) {
   int i;
   for (i = 3; i >= 0; --i) {
      if (a[i] == 0) {
         removeAt(a, i);
      }
   }
   for (i = 0; i < 3; ++i) {
      if (a[i] != 0 && a[i] == a[i + 1]) {
         a[i] *= a[i + 1];
         removeAt(a, i + 1);
      }
   }
}

void move(int board[4][4], Move direction) {
   int i;
   for (i = 0; i < 4; ++i) {
      if (direction == LEFT) {
         solveLine(board[i]);
      }
      else if (direction == RIGHT) {
         int a[4] = {board[i][3], board[i][2], board[i][1], board[i][0]};
         solveLine(a);
         board[i][3] = a[0]; board[i][2] = a[1]; board[i][1] = a[2]; board[i][0] = a[3];
      }
      else if (direction == UP) {
         int a[4] = {board[0][i], board[1][i], board[2][i], board[3][i]};
         solveLine(a);
         board[0][i] = a[0]; board[1][i] = a[1]; board[2][i] = a[2]; board[3][i] = a[3];
      }
      else {
         int a[4] = {board[3][i], board[2][i], board[1][i], board[0][i]};
         solveLine(a);
         board[3][i] = a[0]; board[2][i] = a[1]; board[1][i] = a[2]; board[0][i] = a[3];
      }
   }
}
