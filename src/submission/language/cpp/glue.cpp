// Joins a submission to the driver. tilecheck defines the macros in capitals, and includes the
// submission first. Every name here is prefixed, because the submission's macros are in force.

#include <array>
#include <string>

// Inside the submission's namespace, `move_0x800` means what it means to its author.
TILECHECK_OPEN_NAMESPACE
template <class tilecheck_grid>
void tilecheck_call(tilecheck_grid& tilecheck_g, char tilecheck_way) {
    (void)move_0x800(tilecheck_g, tilecheck_way == 'l'   ? TILECHECK_LEFT
                                  : tilecheck_way == 'r' ? TILECHECK_RIGHT
                                  : tilecheck_way == 'u' ? TILECHECK_UP
                                                         : TILECHECK_DOWN);
}
TILECHECK_CLOSE_NAMESPACE

using tilecheck_sink = void (*)(const char*, std::size_t);

// The rows lie end to end, so one loop serves every size. That keeps the template below, which is
// compiled once for each size, as small as it can be.
static void tilecheck_fill(void* tilecheck_g, std::size_t tilecheck_count, char** tilecheck_cells) {
    auto* tilecheck_cell = static_cast<std::string*>(tilecheck_g);
    for (; tilecheck_count--; ++tilecheck_cell, ++tilecheck_cells) {
        if (**tilecheck_cells) tilecheck_cell->append(*tilecheck_cells);
    }
}

static void tilecheck_show(void* tilecheck_g, std::size_t tilecheck_count, tilecheck_sink tilecheck_put) {
    auto* tilecheck_cell = static_cast<std::string*>(tilecheck_g);
    for (; tilecheck_count--; ++tilecheck_cell) tilecheck_put(tilecheck_cell->c_str(), tilecheck_cell->length());
}

template <std::size_t tilecheck_n>
void tilecheck_run(char** tilecheck_cells, char tilecheck_way, tilecheck_sink tilecheck_put) {
    std::array<std::array<std::string, tilecheck_n>, tilecheck_n> tilecheck_g;
    static_assert(sizeof tilecheck_g == tilecheck_n * tilecheck_n * sizeof(std::string));
    tilecheck_fill(&tilecheck_g, tilecheck_n * tilecheck_n, tilecheck_cells);
    TILECHECK_NAMESPACE::tilecheck_call(tilecheck_g, tilecheck_way);
    tilecheck_show(&tilecheck_g, tilecheck_n * tilecheck_n, tilecheck_put);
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

void tilecheck_mute();
void tilecheck_mute() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::ostream* tilecheck_streams[] = {&std::cout, &std::cerr, &std::clog};
    for (std::ostream* tilecheck_stream : tilecheck_streams) {
        if (!tilecheck_stream->exceptions()) tilecheck_stream->setstate(std::ios::badbit);
    }
#endif
}
