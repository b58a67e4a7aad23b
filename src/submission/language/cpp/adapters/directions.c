// An adapter for C or C++ with a function for each direction: int moveLeft(int board[4][4]) and so
// on. Each returns the score, or -1 if nothing moved, and may also add the new tile.
// It is compiled after the submission's text.

#if defined(TILECHECK_HAS_moveLeft)
#define ADAPTER_RETURNS_INT TILECHECK_INT_moveLeft
#define ADAPTER_NAME(way, Way) move##Way
#elif defined(TILECHECK_HAS_move_left)
#define ADAPTER_RETURNS_INT TILECHECK_INT_move_left
#define ADAPTER_NAME(way, Way) move_##way
#elif defined(TILECHECK_HAS_moveleft)
#define ADAPTER_RETURNS_INT TILECHECK_INT_moveleft
#define ADAPTER_NAME(way, Way) move##way
#elif defined(TILECHECK_HAS_MoveLeft)
#define ADAPTER_RETURNS_INT TILECHECK_INT_MoveLeft
#define ADAPTER_NAME(way, Way) Move##Way
#elif defined(TILECHECK_HAS_leftMove)
#define ADAPTER_RETURNS_INT TILECHECK_INT_leftMove
#define ADAPTER_NAME(way, Way) way##Move
#elif defined(TILECHECK_HAS_left_move)
#define ADAPTER_RETURNS_INT TILECHECK_INT_left_move
#define ADAPTER_NAME(way, Way) way##_move
#elif defined(TILECHECK_HAS_leftmove)
#define ADAPTER_RETURNS_INT TILECHECK_INT_leftmove
#define ADAPTER_NAME(way, Way) way##move
#else
#define ADAPTER_NAME(way, Way) move##Way
#endif

// What is not an integer is not taken for a score.
#if ADAPTER_RETURNS_INT
#define ADAPTER_RESULT(call) call
#else
#define ADAPTER_RESULT(call) (call, 1)
#endif

static long adapter_move(int board[4][4], char direction) {
    switch (direction) {
    case 'l': return ADAPTER_RESULT(ADAPTER_NAME(left, Left)(board));
    case 'r': return ADAPTER_RESULT(ADAPTER_NAME(right, Right)(board));
    case 'u': return ADAPTER_RESULT(ADAPTER_NAME(up, Up)(board));
    default: return ADAPTER_RESULT(ADAPTER_NAME(down, Down)(board));
    }
}

// Moves a lone tile, from the given cell. Reading just outside the board finds blanks.
static long adapter_try(int row, int column, char direction) {
    int boards[3][4][4] = {{{0}}};
    boards[1][row][column] = 8;
    return adapter_move(boards[1], direction);
}

void tilecheck_move(int board[4][4], const char* direction) {
    // What each function's result means is learnt once, from a slide and from a blocked move.
    static struct { int is_known, is_score, tells_if_moved; } results[128];
    const int way = direction[0];
    long result;
    if (!results[way].is_known) {
        const int wall = way == 'l' || way == 'u' ? 0 : 3;
        const long when_blocked = adapter_try(wall, wall, direction[0]);
        // One step from the wall, so that a count of steps is 1 too.
        const int near_wall = wall == 0 ? 1 : 2;
        const long when_sliding = adapter_try(near_wall, near_wall, direction[0]);
        // No score is 1, so that is a yes. And some return a plain score, 0 when nothing moves.
        results[way].is_score = when_blocked != 1 && when_sliding != 1;
        results[way].tells_if_moved = when_blocked < 0;
        results[way].is_known = 1;
    }
    result = adapter_move(board, direction[0]);
    if (!results[way].is_score) return;
    tilecheck_score(result < 0 ? 0 : result);
    if (results[way].tells_if_moved) tilecheck_moved(result >= 0);
}

// tilecheck tries a few moves, to see whether they add the new tile.
#define TILECHECK_MAY_SPAWN 1
