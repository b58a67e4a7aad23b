// An adapter offers tilecheck's functions by calling a submission as it stands. It is compiled after
// the submission's text, so it can use all of its functions and global variables.
//
// The submission defines:
//   (nothing was found)

// For the classic profile. board[0] is the top row, and 0 is a blank.
// direction is "left", "right", "up" or "down".
void tilecheck_move(int board[4][4], const char* direction) {
    // 1. Copy the board to where the submission keeps its own, if it takes none.
    // 2. Call its move.
    switch (direction[0]) {
    case 'l': your_move_left(board); break;
    case 'r': your_move_right(board); break;
    case 'u': your_move_up(board); break;
    case 'd': your_move_down(board); break;
    }
    // 3. Copy the result back into `board`.
    // 4. To have more checked, call tilecheck_score(points) and tilecheck_moved(yes_or_no).
}

// Each of these is checked if you define it.
// void tilecheck_spawn(int board[4][4])
// int tilecheck_is_full(int board[4][4])
// int tilecheck_has_moves_left(int board[4][4])
// int tilecheck_won(int board[4][4])

// For a whole game that keeps its own board, define these three in place of all the above.
// void tilecheck_game_load(int board[4][4])     starts a game on this board, with no score
// void tilecheck_game_board(int board[4][4])    copies the game's board into this one
// void tilecheck_game_move(const char* direction)
// Then these are checked too, each with no parameter and after `tilecheck_game_`:
// score, moves, spawn, reset, is_full, has_moves_left, won.

// Declare any of these that holds.
// #define TILECHECK_SPAWNS_ON_MOVE 1
// #define TILECHECK_GOAL 512
// #define TILECHECK_ENDS_AT_WIN 1
// #define TILECHECK_MAX_TILE 2048
// #define TILECHECK_FOURS 0.25
