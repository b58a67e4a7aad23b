// Joins a submission to the driver. tilecheck defines the macros in capitals, and includes the
// submission first. Every name here is prefixed, because the submission's macros are in force.

#include <array>
#include <string>

// Inside the submission's namespace, `Move` and `move_0x800` mean what they mean to its author.
TILECHECK_OPEN_NAMESPACE
template <class tilecheck_grid>
void tilecheck_call(tilecheck_grid& tilecheck_g, char tilecheck_way) {
    (void)move_0x800(tilecheck_g, tilecheck_way == 'l'   ? Move::left
                                  : tilecheck_way == 'r' ? Move::right
                                  : tilecheck_way == 'u' ? Move::up
                                                         : Move::down);
}
TILECHECK_CLOSE_NAMESPACE

using tilecheck_sink = void (*)(const char*, std::size_t);

template <std::size_t tilecheck_n>
void tilecheck_run(char** tilecheck_cells, char tilecheck_way, tilecheck_sink tilecheck_put) {
    std::array<std::array<std::string, tilecheck_n>, tilecheck_n> tilecheck_g;
    for (auto& tilecheck_row : tilecheck_g) {
        for (auto& tilecheck_cell : tilecheck_row) tilecheck_cell = *tilecheck_cells++;
    }
    TILECHECK_NAMESPACE::tilecheck_call(tilecheck_g, tilecheck_way);
    for (auto& tilecheck_row : tilecheck_g) {
        for (auto& tilecheck_cell : tilecheck_row) tilecheck_put(tilecheck_cell.c_str(), tilecheck_cell.length());
    }
}

template <std::size_t... tilecheck_n>
void tilecheck_choose(std::size_t tilecheck_side, char** tilecheck_cells, char tilecheck_way, tilecheck_sink tilecheck_put) {
    ((tilecheck_side == tilecheck_n ? tilecheck_run<tilecheck_n>(tilecheck_cells, tilecheck_way, tilecheck_put) : void()), ...);
}

void tilecheck_move(std::size_t, char**, char, tilecheck_sink);
void tilecheck_move(std::size_t tilecheck_side, char** tilecheck_cells, char tilecheck_way, tilecheck_sink tilecheck_put) {
    tilecheck_choose<TILECHECK_SIZES>(tilecheck_side, tilecheck_cells, tilecheck_way, tilecheck_put);
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    // After sync_with_stdio(false), cout has a buffer of its own.
    std::cout.flush();
#endif
}
