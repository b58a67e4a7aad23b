// Keeps a board of plain numbers between pages that cannot be written. All around it reads as blanks.
//
// A page is larger than a board, so the board can touch only one of the two. A write on that side
// traps. One on the other side is noticed afterwards, unless it writes a blank.

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { fence_bytes = 1 << 20, largest_board_bytes = 1 << 14 };

static struct {
    // The writable part, which has `fence_bytes` of zeros on each side.
    char* start;
    size_t bytes;
    bool is_board_at_start;
    // The board of this question, if it is fenced.
    char* board;
    size_t board_bytes;
} yard;

static void make_yard(void) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), least = largest_board_bytes;
    yard.bytes = page > least ? page : least;
    void* all = mmap(NULL, yard.bytes + 2 * fence_bytes, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (all == MAP_FAILED) abort();
    yard.start = (char*)all + fence_bytes;
    if (mprotect(yard.start, yard.bytes, PROT_READ | PROT_WRITE) != 0) abort();
}

void* tilecheck_place_board(size_t bytes, int is_fenced) {
    if (!is_fenced) {
        static long double open_ground[3 * largest_board_bytes / sizeof(long double)];
        return (char*)memset(open_ground, 0, 3 * bytes) + bytes;
    }
    if (!yard.start) make_yard();
    memset(yard.start, 0, yard.bytes);
    yard.board_bytes = bytes;
    yard.board = yard.is_board_at_start ? yard.start : yard.start + yard.bytes - bytes;
    return yard.board;
}

static inline bool was_open_side_written(void) {
    if (!yard.board) return false;
    const char* open_side = yard.is_board_at_start ? yard.start + yard.board_bytes : yard.start;
    return memcmp(open_side, yard.start - fence_bytes, yard.bytes - yard.board_bytes) != 0;
}

static inline bool is_in_fence(uintptr_t address) {
    return yard.start && address - (uintptr_t)(yard.start - fence_bytes) < yard.bytes + 2 * fence_bytes;
}
