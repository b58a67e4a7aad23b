// Passes on what the engine or its adapter declares. The submission's macros are still in force.

#pragma GCC diagnostic ignored "-Wshadow"

// 0 stands for any.
#ifdef TILECHECK_SIZE
enum { tilecheck_declared_side = TILECHECK_SIZE };
#else
enum { tilecheck_declared_side = 0 };
#endif

void tilecheck_declare(void) {
#ifdef TILECHECK_SIZE
    tilecheck_put_key("sizes");
    tilecheck_open('[');
    tilecheck_put_real(TILECHECK_SIZE);
    tilecheck_close(']');
#endif
#ifdef TILECHECK_MAY_SPAWN
    if (TILECHECK_MAY_SPAWN) tilecheck_put_json("\"spawns_on_move\":\"detect\"");
#endif
#ifdef TILECHECK_SPAWNS_ON_MOVE
    if (TILECHECK_SPAWNS_ON_MOVE) tilecheck_put_json("\"spawns_on_move\":true");
#endif
#ifdef TILECHECK_DETECT_RESULT
    if (TILECHECK_DETECT_RESULT) tilecheck_put_json("\"result\":\"detect\"");
#endif
#ifdef TILECHECK_ENDS_AT_WIN
    if (TILECHECK_ENDS_AT_WIN) tilecheck_put_json("\"ends_at_win\":true");
#endif
#ifdef TILECHECK_MAX_TILE
    tilecheck_put_key("max_tile");
    tilecheck_put_real(TILECHECK_MAX_TILE);
#endif
#ifdef TILECHECK_GOAL
    tilecheck_put_key("goal");
    tilecheck_put_real(TILECHECK_GOAL);
#endif
#ifdef TILECHECK_FOURS
    tilecheck_put_key("fours");
    tilecheck_put_real(TILECHECK_FOURS);
#endif
}
