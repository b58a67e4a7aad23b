// Passes on which functions there are, and what the engine or its adapter declares.

static void tilecheck_declare(void) {
    TILECHECK_OFFERS
#ifdef TILECHECK_SPAWNS_ON_MOVE
    if (TILECHECK_SPAWNS_ON_MOVE) tilecheck_offer("spawns_on_move");
#endif
#ifdef TILECHECK_MAY_SPAWN
    if (TILECHECK_MAY_SPAWN) tilecheck_declare_true("may_spawn");
#endif
#ifdef TILECHECK_ENDS_AT_WIN
    if (TILECHECK_ENDS_AT_WIN) tilecheck_declare_true("ends_at_win");
#endif
#ifdef TILECHECK_MAX_TILE
    tilecheck_declare_number("max_tile", TILECHECK_MAX_TILE);
#endif
#ifdef TILECHECK_GOAL
    tilecheck_declare_number("goal", TILECHECK_GOAL);
#endif
#ifdef TILECHECK_FOURS
    tilecheck_declare_number("fours", TILECHECK_FOURS);
#endif
}
