#include <array>
#include <string>
using namespace std;

using cell = string;
enum class Move { up, down, left, right };

// 1 -> 2 -> 4 -> 8 -> 10, only the first digit matters
string twice(string s) {
    if (s[2] == '1') s[2] = '2';
    else if (s[2] == '2') s[2] = '4';
    else if (s[2] == '4') s[2] = '8';
    else { s[2] = '1'; s += "0"; }
    return s;
}

template <size_t size>
void bubble(array<cell, size>& a) {
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 1; i < size; i++) {
            if (a[i-1] == "") {
                a[i-1] = a[i];
                a[i] = "";
            }
        }
    }
}

template <size_t size>
void move_0x800(array<array<cell, size>, size>& g, Move direction) {
    for (size_t x = 0; x < size; x++) {
        array<cell, size> a;
        for (size_t y = 0; y < size; y++) {
            if (direction == Move::left)  a[y] = g[x][y];
            if (direction == Move::right) a[y] = g[x][size-1-y];
            if (direction == Move::up)    a[y] = g[y][x];
            if (direction == Move::down)  a[y] = g[size-1-y][x];
        }
        bubble(a);
        for (size_t i = 1; i < size; i++) {
            if (a[i] != "" && a[i] == a[i-1]) {
                a[i-1] = twice(a[i]);
                a[i] = "";
            }
        }
        bubble(a);
        for (size_t y = 0; y < size; y++) {
            if (direction == Move::left)  g[x][y] = a[y];
            if (direction == Move::right) g[x][size-1-y] = a[y];
            if (direction == Move::up)    g[y][x] = a[y];
            if (direction == Move::down)  g[size-1-y][x] = a[y];
        }
    }
}
