#include <stdio.h>
#define N 4

enum Move { UP, DOWN, LEFT, RIGHT };

int shift(int *a, int *b, int *c, int *d)
{
    int *p[N] = {a, b, c, d};
    int t[N + 1] = {0};
    int n = 0, i, k = 0, points = 0;

    for (i = 0; i < N; i++) {
        if (*p[i] != 0)
            t[n++] = *p[i];
        *p[i] = 0;
    }
    for (i = 0; i < n; i++) {
        if (t[i] == t[i + 1]) {
            *p[k] = 2 * t[i];
            points += *p[k];
            i++;
        } else {
            *p[k] = t[i];
        }
        k++;
    }
    return points;
}

int move(int b[4][4], enum Move direction)
{
    int score = 0;
    switch (direction) {
    case UP:
        for (int i = 0; i < N; i++)
            score += shift(&b[0][i], &b[1][i], &b[2][i], &b[3][i]);
    case DOWN:
        for (int i = 0; i < N; i++)
            score += shift(&b[3][i], &b[2][i], &b[1][i], &b[0][i]);
        break;
    case LEFT:
        for (int i = 0; i < N; i++)
            score += shift(&b[i][0], &b[i][1], &b[i][2], &b[i][3]);
        break;
    case RIGHT:
        for (int i = 0; i < N; i++)
            score += shift(&b[i][3], &b[i][2], &b[i][1], &b[i][0]);
        break;
    }
    return score;
}
