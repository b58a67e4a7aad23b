// Stands in for <conio.h> and <windows.h>, so that a game written for the Windows console compiles.
// Its drawing and its input are never run, and the linker drops them, so nothing is defined.

#ifndef TILECHECK_CONSOLE_H
#define TILECHECK_CONSOLE_H

// The real ones bring these in, and programs rely on it.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void* HANDLE;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned long DWORD;
typedef struct { SHORT X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;

char* itoa(int, char*, int);
char* _itoa(int, char*, int);

#define TRUE 1
#define FALSE 0
#define STD_INPUT_HANDLE 0
#define STD_OUTPUT_HANDLE 1
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

int getch(void);
int _getch(void);
int getche(void);
int kbhit(void);
int _kbhit(void);
HANDLE GetStdHandle(DWORD);
BOOL SetConsoleCursorPosition(HANDLE, COORD);
BOOL SetConsoleCursorInfo(HANDLE, const CONSOLE_CURSOR_INFO*);
BOOL SetConsoleTextAttribute(HANDLE, WORD);

// A move may pause to animate.
#define Sleep(milliseconds) ((void)(milliseconds))

#endif
