// An adapter for C or C++ with a function for each direction: int moveLeft(int board[4][4]) and so
// on. It is compiled after the submission's text.

#if defined(TILECHECK_HAS_moveLeft)
#define ADAPTER_NAME(way, Way) move##Way
#elif defined(TILECHECK_HAS_move_left)
#define ADAPTER_NAME(way, Way) move_##way
#elif defined(TILECHECK_HAS_moveleft)
#define ADAPTER_NAME(way, Way) move##way
#elif defined(TILECHECK_HAS_MoveLeft)
#define ADAPTER_NAME(way, Way) Move##Way
#elif defined(TILECHECK_HAS_leftMove)
#define ADAPTER_NAME(way, Way) way##Move
#elif defined(TILECHECK_HAS_left_move)
#define ADAPTER_NAME(way, Way) way##_move
#elif defined(TILECHECK_HAS_leftmove)
#define ADAPTER_NAME(way, Way) way##move
#else
#define ADAPTER_NAME(way, Way) move##Way
#endif

#define ADAPTER_JOIN(start, name) start##name
#define ADAPTER_MACRO(start, name) ADAPTER_JOIN(start, name)

#if ADAPTER_MACRO(TILECHECK_INT_, ADAPTER_NAME(left, Left))
#define ADAPTER_TYPE long
#define ADAPTER_RETURN(call) return call
#elif ADAPTER_MACRO(TILECHECK_BOOL_, ADAPTER_NAME(left, Left))
#ifdef __cplusplus
#define ADAPTER_TYPE bool
#else
#define ADAPTER_TYPE _Bool
#endif
#define ADAPTER_RETURN(call) return call
#else
#define ADAPTER_TYPE void
#define ADAPTER_RETURN(call) call; return
#endif

ADAPTER_TYPE tilecheck_move(int board[4][4], const char* direction) {
    switch (direction[0]) {
    case 'l': ADAPTER_RETURN(ADAPTER_NAME(left, Left)(board));
    case 'r': ADAPTER_RETURN(ADAPTER_NAME(right, Right)(board));
    case 'u': ADAPTER_RETURN(ADAPTER_NAME(up, Up)(board));
    default: ADAPTER_RETURN(ADAPTER_NAME(down, Down)(board));
    }
}

// tilecheck tries a few moves, to see whether they add the new tile, and what their results mean.
#define TILECHECK_MAY_SPAWN 1
#define TILECHECK_DETECT_RESULT 1
