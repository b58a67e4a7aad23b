// What the driver and the glue offer each other, in C and in C++. It comes before the submission's
// text, so it includes nothing, and gives the glue types that no macro can change.

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ tilecheck_size;
__extension__ typedef long long tilecheck_number;

// Each is the first letter of its name in the protocol.
enum tilecheck_op {
    tilecheck_op_left = 'l',
    tilecheck_op_right = 'r',
    tilecheck_op_up = 'u',
    tilecheck_op_down = 'd',
    tilecheck_op_spawn = 's',
    tilecheck_op_is_full = 'i',
    tilecheck_op_has_moves_left = 'h',
    tilecheck_op_won = 'w'
};

// Defined in the glue.

// Makes the offers and declarations of the classic profile.
void tilecheck_hello(void);
// Puts a question to the submission, and hands each resulting cell to a `put` function.
void tilecheck_ask(tilecheck_size, enum tilecheck_op, char**);
// Writing to cout, cerr and clog does nothing afterwards.
void tilecheck_mute(void);

// Defined in the driver.

void tilecheck_offer(const char*);
void tilecheck_declare_size(tilecheck_size);
void tilecheck_declare_number(const char*, double);
void tilecheck_declare_true(const char*);

// Zeroed room for a board of this many bytes, with blanks around it.
void* tilecheck_place_board(tilecheck_size, int);
#ifndef TILECHECK_FENCED
#define TILECHECK_FENCED 0
#endif

tilecheck_number tilecheck_read(const char*);
void tilecheck_begin_row(void);
void tilecheck_put_text(const char*, tilecheck_size);
void tilecheck_put_number(tilecheck_number);
void tilecheck_answer(tilecheck_number);
void tilecheck_refuse_size(void);

// An adapter may call these two as it moves.
void tilecheck_score(tilecheck_number);
void tilecheck_moved(tilecheck_number);

#ifdef __cplusplus
}
#endif
