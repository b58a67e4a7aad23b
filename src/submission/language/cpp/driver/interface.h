// What the driver and the glue offer each other, in C and in C++. It comes before the submission's
// text, so it includes nothing, and gives the glue types that no macro can change.

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ tilecheck_size;
__extension__ typedef long long tilecheck_number;
enum { tilecheck_max_side = 32 };

// Defined in the glue.

// It takes the board's side, the first letter of the direction, and the text of each cell. It calls
// one of the submission's functions, and puts the result and then the board. With no cells, it lists
// the function.
typedef void tilecheck_function(tilecheck_size, char, char**);
// A function's key is its place here. The last is null.
extern tilecheck_function* const tilecheck_functions[];
// Puts a field for each declaration.
void tilecheck_declare(void);
// Writing to cout, cerr and clog does nothing afterwards.
void tilecheck_mute(void);

// Defined in the driver.

// Zeroed room for a board of this many bytes, with blanks around it.
void* tilecheck_place_board(tilecheck_size, int);
#ifndef TILECHECK_FENCED
#define TILECHECK_FENCED 0
#endif

tilecheck_number tilecheck_read(const char*);
// Puts a function's listing, with the one size that it takes, or 0.
void tilecheck_list(const char*, tilecheck_size);
void tilecheck_refuse_size(void);

// These write JSON, with commas where they are needed.
void tilecheck_open(char);
void tilecheck_close(char);
void tilecheck_put_key(const char*);
void tilecheck_put_json(const char*);
void tilecheck_put_text(const char*, tilecheck_size);
void tilecheck_put_number(tilecheck_number);
void tilecheck_put_real(double);

// In a trial of edits: which edit each place has, or 0; and what each condition calls first.
extern unsigned short tilecheck_edits[];
int tilecheck_step(void);

// An adapter may call these two as it moves.
void tilecheck_score(tilecheck_number);
void tilecheck_moved(tilecheck_number);

#ifdef __cplusplus
}
#endif
