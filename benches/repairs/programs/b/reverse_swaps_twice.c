#include <stdio.h>
#include <string.h>

enum Move { UP, DOWN, LEFT, RIGHT };

static void reverse(int a[4]) {
    for (int i = 0; i < 4; i++) {
        int tmp = a[i];
        a[i] = a[3 - i];
        a[3 - i] = tmp;
    }
}

/* returns the points scored */
static int crush(int a[4]) {
    int b[4] = {0};
    int n = 0, points = 0, open = 0;
    for (int i = 0; i < 4; i++) {
        if (!a[i]) continue;
        if (open && b[n - 1] == a[i]) {
            b[n - 1] *= 2;
            points += b[n - 1];
            open = 0;
        } else {
            b[n++] = a[i];
            open = 1;
        }
    }
    memcpy(a, b, sizeof b);
    return points;
}

int move(int board[4][4], enum Move direction) {
    int score = 0;
    for (int k = 0; k < 4; k++) {
        int a[4];
        for (int i = 0; i < 4; i++)
            a[i] = (direction == UP || direction == DOWN) ? board[i][k] : board[k][i];

        if (direction == DOWN || direction == RIGHT) reverse(a);
        score += crush(a);
        if (direction == DOWN || direction == RIGHT) reverse(a);

        for (int i = 0; i < 4; i++) {
            if (direction == UP || direction == DOWN) board[i][k] = a[i];
            else board[k][i] = a[i];
        }
    }
    return score;
}
