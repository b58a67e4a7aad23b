#include <stdio.h>
#include <string.h>
#define SIZE 4
enum Move { UP, DOWN, LEFT, RIGHT };

void rotate(int m[SIZE][SIZE]){
    int copy[SIZE][SIZE];
    memcpy(copy, m, sizeof(copy));
    for(int i = 0; i < SIZE; i++)
        for(int j = 0; j < SIZE; j++)
            m[i][j] = copy[SIZE-1-j][i];
}

int doRow(int row[SIZE]){
    int pts = 0;
    //add up
    for(int i = 0; i < SIZE; i++){
        if(row[i] == 0) continue;
        for(int j = i+1; j < SIZE; j++){
            if(row[j] == row[i]){
                pts += row[i];
                row[i] += row[j];
                row[j] = 0;
                break;
            }
        }
    }
    //move over
    int free_spot = 0;
    for(int i = 0; i < SIZE; i++){
        if(row[i] != 0){
            int tmp = row[i];
            row[i] = 0;
            row[free_spot++] = tmp;
        }
    }
    return pts;
}

int move(int board[SIZE][SIZE], enum Move direction){
    int times[] = {3, 1, 0, 2};
    int pts = 0;
    for(int i = 0; i < times[direction]; i++) rotate(board);
    for(int i = 0; i < SIZE; i++) pts += doRow(board[i]);
    for(int i = 0; i < (4 - times[direction]) % 4; i++) rotate(board);
    return pts;
}
