// Stands in for driver.c under libFuzzer. It knows no rules: it only runs moves, so that libFuzzer
// keeps the boards that reach new code.
//
// An input is a byte for the direction and one for each cell: 0 for a blank, 1 for the smallest
// tile, and so on. `guided.rs` reads the corpus in the same way.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <stdint.h>
#include <time.h>

#include "reply.h"
#include "fence.h"

// The program's arguments. libFuzzer's own follow them.
enum { side_argument = 1, hex_argument, smallest_argument, values_argument, time_argument };
enum { max_values = 64 };

static char tiles[max_values + 1][max_number_text];
static unsigned values;
static double deadline;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Two of the largest tile in a line could merge into one that need not be handled.
static bool meets_largest(const uint8_t* cells, size_t at) {
    for (size_t step = 0; step < side; ++step) {
        if (cells[at - at % side + step] == values) return true;
        if (cells[at % side + step * side] == values) return true;
    }
    return false;
}

#ifdef __cplusplus
extern "C" {
#endif

int LLVMFuzzerRunDriver(int*, char***, int (*)(const uint8_t*, size_t));

int LLVMFuzzerTestOneInput(const uint8_t* input, size_t length) {
    if (seconds_now() > deadline) _Exit(0);
    // libFuzzer starts with inputs of its own, which stand for the empty board.
    static uint8_t empty[1 + max_cells];
    if (length != 1 + side * side) input = empty;
    static char* cells[max_cells];
    for (size_t at = 0; at < side * side; ++at) cells[at] = tiles[input[1 + at]];
    begin_reply();
    // The move is the first function.
    tilecheck_functions[0](side, "lrud"[input[0]], cells);
    return 0;
}

// Changes the direction or one cell, so that what a board has reached is seldom lost.
size_t LLVMFuzzerCustomMutator(uint8_t* input, size_t length, size_t most, unsigned seed) {
    if (length != most) memset(input, 0, most);
    uint8_t* cells = input + 1;
    const size_t count = side * side;
    const size_t at = (size_t)rand_r(&seed) % count;
    unsigned tile = (unsigned)rand_r(&seed) % (values + 1);
    switch (rand_r(&seed) % 10) {
    case 0:
        input[0] = (uint8_t)(rand_r(&seed) % 4);
        return most;
    // A copy of a neighbour makes a pair.
    case 1: tile = cells[(at + 1) % count]; break;
    case 2: tile = cells[(at + side) % count]; break;
    }
    if (tile != values || !meets_largest(cells, at)) cells[at] = (uint8_t)tile;
    return most;
}

__attribute__((used)) int __wrap_main(int count, char** arguments) {
    side = (size_t)tilecheck_read(arguments[side_argument]);
    is_hex = tilecheck_read(arguments[hex_argument]);
    values = (unsigned)tilecheck_read(arguments[values_argument]);
    const tilecheck_number smallest = tilecheck_read(arguments[smallest_argument]);
    for (unsigned step = 0; step < values; ++step) {
        snprintf(tiles[1 + step], max_number_text, is_hex ? "0x%llx" : "%lld", smallest << step);
    }
    deadline = seconds_now() + strtod(arguments[time_argument], NULL);
    tilecheck_mute();

    arguments[time_argument] = arguments[0];
    arguments += time_argument;
    count -= time_argument;
    return LLVMFuzzerRunDriver(&count, &arguments, LLVMFuzzerTestOneInput);
}

#ifdef __cplusplus
}
#endif
