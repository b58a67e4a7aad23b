// A game for the terminal. A test chooses its habits with -D.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#ifndef KEYS
#define KEYS "wasd"
#endif

static int cells[16], score;

static void spawn(void) {
    int at;
    do at = rand() % 16;
    while (cells[at]);
    cells[at] = rand() % 10 ? 2 : 4;
}

static void draw(void) {
#ifdef LINES
    for (int at = 0; at < 16; at++) printf(at % 4 == 3 ? "%d]\n" : at % 4 ? "%d, " : "[%d, ", cells[at]);
    printf("Score: %d\nYour move: ", score);
#else
    printf("\033[H\033[2J2048   best 64   score %d\n", score);
    for (int at = 0; at < 16; at++) printf("\033[%d;%dH|%5.0d", 3 + at / 4 * 2, 1 + at % 4 * 7, cells[at]);
#endif
    fflush(stdout);
}

static int shift(int way) {
    int before[16];
    memcpy(before, cells, sizeof cells);
    for (int line = 0; line < 4; line++) {
        const int step = (int[]){4, 1, -4, -1}[way];
        int* const wall = cells + (int[]){line, 4 * line, 12 + line, 4 * line + 3}[way];
        for (int from = 1, to = 0; from < 4; from++) {
            const int tile = wall[from * step];
            if (!tile) continue;
            wall[from * step] = 0;
            if (wall[to * step] == tile) {
                score += wall[to * step] *= 2;
#ifndef CHAINS
                to++;
#endif
            } else {
                to += wall[to * step] != 0;
                wall[to * step] = tile;
            }
        }
    }
    return memcmp(before, cells, sizeof cells);
}

int main(void) {
#ifdef DAEMON
    if (fork() == 0) {
        if (setsid() > 0 && fork() == 0) pause();
        _exit(0);
    }
#endif
#ifdef ASKS
    char name[80] = "";
    while (strcmp(name, "go\n") != 0) {
        puts("Type go");
        if (!fgets(name, sizeof name, stdin)) return 1;
    }
#endif
#ifndef LINES
    struct termios modes;
    tcgetattr(0, &modes);
    modes.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(0, TCSANOW, &modes);
#endif
    srand(7);
    spawn();
    spawn();
    draw();
    for (int key; (key = getchar()) != EOF;) {
        const char* const found = strchr(KEYS, key);
        if (!found || !shift((int)(found - KEYS))) continue;
#ifdef SLEEPS
        draw();
        usleep(rand() % 20 ? 0 : 120000);
#endif
        spawn();
        draw();
    }
}
