#include <stdio.h>
#include <stdlib.h>

void join(int *to, int *from)
{
    if (*to == *from)
    {
        *to = *to + *from;
        *from = 0;
    }
}

void moveLeft(int b[4][4])
{
    for (int round = 0; round < 2; round++)
        for (int r = 0; r < 4; r++)
        {
            for (int c = 0; c < 3; c++)
                for (int k = c + 1; k < 4; k++)
                    if (b[r][c] == 0) { b[r][c] = b[r][k]; b[r][k] = 0; }
            if (round == 0)
                for (int c = 0; c < 3; c++) join(&b[r][c], &b[r][c + 1]);
        }
}

void moveRight(int b[4][4])
{
    for (int round = 0; round < 2; round++)
        for (int r = 0; r < 4; r++)
        {
            for (int c = 3; c > 0; c--)
                for (int k = c - 1; k >= 0; k--)
                    if (b[r][c] == 0) { b[r][c] = b[r][k]; b[r][k] = 0; }
            if (round == 0)
                for (int c = 3; c > 0; c--) join(&b[r][c], &b[r][c - 1]);
        }
}

void moveUp(int b[4][4])
{
    for (int round = 0; round < 2; round++)
        for (int c = 0; c < 4; c++)
        {
            for (int r = 0; r < 3; r++)
                for (int k = r + 1; k < 4; k++)
                    if (b[r][c] = 0) { b[r][c] = b[k][c]; b[k][c] = 0; }
            if (round == 0)
                for (int r = 0; r < 3; r++) join(&b[r][c], &b[r + 1][c]);
        }
}

void moveDown(int b[4][4])
{
    for (int round = 0; round < 2; round++)
        for (int c = 0; c < 4; c++)
        {
            for (int r = 3; r > 0; r--)
                for (int k = r - 1; k >= 0; k--)
                    if (b[r][c] == 0) { b[r][c] = b[k][c]; b[k][c] = 0; }
            if (round == 0)
                for (int r = 3; r > 0; r--) join(&b[r][c], &b[r - 1][c]);
        }
}
