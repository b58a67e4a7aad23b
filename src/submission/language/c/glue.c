// Joins a submission in C to the driver. tilecheck defines the macros in capitals, and includes the
// submission first. Every name here is prefixed, because the submission's macros are in force.

// The board parameter as the move declares it, under the name `tilecheck_parameter`.
typedef TILECHECK_BOARD_PARAMETER;
typedef __typeof__((*(tilecheck_parameter*)0)[0]) tilecheck_row;
typedef __typeof__((*(tilecheck_row*)0)[0]) tilecheck_cell;

enum {
    tilecheck_max_side = 32,
    tilecheck_rows_are_pointers = __builtin_types_compatible_p(tilecheck_row, tilecheck_cell*),
    // 0 stands for any.
#if defined(TILECHECK_SIZE)
    tilecheck_own_side = TILECHECK_SIZE
#elif TILECHECK_TAKES_SIZE
    tilecheck_own_side = 0
#else
    tilecheck_own_side = tilecheck_rows_are_pointers ? 4 : sizeof(tilecheck_row) / (sizeof(tilecheck_cell))
#endif
};

#if TILECHECK_TAKES_SIZE
#define TILECHECK_BOARD (signed)tilecheck_side, tilecheck_board
#else
#define TILECHECK_BOARD tilecheck_board
#endif

void tilecheck_ask(tilecheck_size tilecheck_side, enum tilecheck_op tilecheck_what, char** tilecheck_texts) {
    if (tilecheck_own_side != 0 && tilecheck_side != tilecheck_own_side) {
        tilecheck_refuse_size();
        return;
    }
    tilecheck_cell* const tilecheck_space =
        tilecheck_place_board(tilecheck_side * tilecheck_side * sizeof(tilecheck_cell), TILECHECK_FENCED);
    // The rows before the first and after the last are null pointers, whatever was asked earlier.
    static tilecheck_cell* tilecheck_pointers[3 * tilecheck_max_side];
    __builtin_memset(tilecheck_pointers, 0, sizeof tilecheck_pointers);
    tilecheck_cell** const tilecheck_rows = tilecheck_pointers + tilecheck_max_side;
    tilecheck_size tilecheck_r, tilecheck_c;
    for (tilecheck_r = 0; tilecheck_r < tilecheck_side; ++tilecheck_r) {
        tilecheck_rows[tilecheck_r] = tilecheck_space + tilecheck_r * tilecheck_side;
        for (tilecheck_c = 0; tilecheck_c < tilecheck_side; ++tilecheck_c) {
            tilecheck_rows[tilecheck_r][tilecheck_c] = (tilecheck_cell)tilecheck_read(*tilecheck_texts++);
        }
    }

    void* tilecheck_board = tilecheck_rows_are_pointers ? (void*)tilecheck_rows : (void*)tilecheck_rows[0];
    switch (tilecheck_what) {
        TILECHECK_OTHER_CASES(TILECHECK_BOARD)
    default:
        TILECHECK_TAKE_RESULT(TILECHECK_MOVE(TILECHECK_BOARD, TILECHECK_DIRECTION(tilecheck_what)));
    }

    for (tilecheck_r = 0; tilecheck_r < tilecheck_side; ++tilecheck_r) {
        tilecheck_begin_row();
        for (tilecheck_c = 0; tilecheck_c < tilecheck_side; ++tilecheck_c) {
            tilecheck_put_number((tilecheck_number)tilecheck_rows[tilecheck_r][tilecheck_c]);
        }
    }
}

void tilecheck_hello(void) {
    tilecheck_declare();
    if (tilecheck_own_side != 0) tilecheck_declare_size(tilecheck_own_side);
}

void tilecheck_mute(void) {}
