// The glue for one function in C. tilecheck defines the macros in capitals. Every name is prefixed,
// so that none hides one of the submission's.

#define TILECHECK_PUT_ROWS(rows) \
    tilecheck_open('['); \
    for (tilecheck_r = 0; tilecheck_r < tilecheck_side; ++tilecheck_r) { \
        tilecheck_open('['); \
        for (tilecheck_c = 0; tilecheck_c < tilecheck_side; ++tilecheck_c) { \
            tilecheck_put_number((tilecheck_number)(rows)[tilecheck_r][tilecheck_c]); \
        } \
        tilecheck_close(']'); \
    } \
    tilecheck_close(']');

static void TILECHECK_NAME(tilecheck_size tilecheck_side, char tilecheck_way, char** tilecheck_texts) {
    __attribute__((unused)) tilecheck_size tilecheck_r, tilecheck_c;
    (void)tilecheck_side;
    (void)tilecheck_way;
#if !TILECHECK_TAKES_BOARD
    if (!tilecheck_texts) {
        tilecheck_list(TILECHECK_LISTING, 0);
    } else {
        TILECHECK_CALL
        tilecheck_put_json("null");
    }
#else
    // The board parameter as the function declares it, under the name `tilecheck_parameter`.
    typedef TILECHECK_PARAMETER;
    typedef __typeof__((*(tilecheck_parameter*)0)[0]) tilecheck_row;
    typedef __typeof__((*(tilecheck_row*)0)[0]) tilecheck_cell;
    const int tilecheck_has_pointers = __builtin_types_compatible_p(tilecheck_row, tilecheck_cell*);
    tilecheck_size tilecheck_own_side = tilecheck_declared_side;
    if (tilecheck_own_side == 0 && !TILECHECK_TAKES_SIZE) {
        tilecheck_own_side = tilecheck_has_pointers ? 4 : sizeof(tilecheck_row) / (sizeof(tilecheck_cell));
    }
    if (!tilecheck_texts) {
        tilecheck_list(TILECHECK_LISTING, tilecheck_own_side);
    } else if (tilecheck_own_side != 0 && tilecheck_side != tilecheck_own_side) {
        tilecheck_refuse_size();
    } else {
        // The rows before the first and after the last are null pointers, whatever was asked earlier.
        static tilecheck_cell* tilecheck_pointers[3 * tilecheck_max_side];
        tilecheck_cell** const tilecheck_rows = tilecheck_pointers + tilecheck_max_side;
        tilecheck_cell* const tilecheck_space =
            tilecheck_place_board(tilecheck_side * tilecheck_side * sizeof(tilecheck_cell), TILECHECK_FENCED);
        void* const tilecheck_board = tilecheck_has_pointers ? (void*)tilecheck_rows : (void*)tilecheck_space;
        __builtin_memset(tilecheck_pointers, 0, sizeof tilecheck_pointers);
        for (tilecheck_r = 0; tilecheck_r < tilecheck_side; ++tilecheck_r) {
            tilecheck_rows[tilecheck_r] = tilecheck_space + tilecheck_r * tilecheck_side;
            for (tilecheck_c = 0; tilecheck_c < tilecheck_side; ++tilecheck_c) {
                tilecheck_rows[tilecheck_r][tilecheck_c] = (tilecheck_cell)tilecheck_read(*tilecheck_texts++);
            }
        }
        {
            TILECHECK_CALL
        }
        TILECHECK_PUT_ROWS(tilecheck_rows)
    }
#endif
}
