// The glue for C++ in the classic profile. It finds the kind of board that the move takes.

#include <array>
#include <type_traits>
#include <vector>

TILECHECK_OPEN_NAMESPACE
template <class tilecheck_grid>
auto tilecheck_call(tilecheck_grid& tilecheck_g, tilecheck_op tilecheck_way)
    -> decltype(TILECHECK_MOVE(tilecheck_g, TILECHECK_DIRECTION(tilecheck_way))) {
    return TILECHECK_MOVE(tilecheck_g, TILECHECK_DIRECTION(tilecheck_way));
}

template <class tilecheck_grid>
void tilecheck_do(tilecheck_grid& tilecheck_g, tilecheck_op tilecheck_what) {
    using tilecheck_result = std::decay_t<decltype(tilecheck_call(tilecheck_g, tilecheck_what))>;
    switch (tilecheck_what) {
        TILECHECK_OTHER_CASES(tilecheck_g)
    default:
        if constexpr (std::is_void_v<tilecheck_result>) {
            tilecheck_call(tilecheck_g, tilecheck_what);
        } else if constexpr (std::is_same_v<tilecheck_result, bool>) {
            tilecheck_moved(tilecheck_call(tilecheck_g, tilecheck_what));
        } else if constexpr (std::is_arithmetic_v<tilecheck_result>) {
            tilecheck_score(tilecheck_number(tilecheck_call(tilecheck_g, tilecheck_what)));
        } else {
            tilecheck_g = tilecheck_call(tilecheck_g, tilecheck_what);
        }
    }
}
TILECHECK_CLOSE_NAMESPACE

template <class tilecheck_grid, class = void>
constexpr bool tilecheck_takes = false;
template <class tilecheck_grid>
constexpr bool tilecheck_takes<tilecheck_grid, std::void_t<decltype(TILECHECK_NAMESPACE::tilecheck_call(
    std::declval<tilecheck_grid&>(), tilecheck_op_left))>> = true;

template <class tilecheck_grid>
void tilecheck_run(tilecheck_grid& tilecheck_g, tilecheck_op tilecheck_what, char** tilecheck_cells) {
    for (auto& tilecheck_row : tilecheck_g) {
        for (auto& tilecheck_cell : tilecheck_row) {
            tilecheck_cell = static_cast<std::decay_t<decltype(tilecheck_cell)>>(tilecheck_read(*tilecheck_cells++));
        }
    }
    TILECHECK_NAMESPACE::tilecheck_do(tilecheck_g, tilecheck_what);
    for (auto& tilecheck_row : tilecheck_g) {
        tilecheck_begin_row();
        for (auto& tilecheck_cell : tilecheck_row) tilecheck_put_number(tilecheck_number(tilecheck_cell));
    }
}

template <class tilecheck_grid>
void tilecheck_run_fixed(tilecheck_op tilecheck_what, char** tilecheck_cells) {
    void* const tilecheck_place = tilecheck_place_board(sizeof(tilecheck_grid), TILECHECK_FENCED);
    tilecheck_run(*static_cast<tilecheck_grid*>(tilecheck_place), tilecheck_what, tilecheck_cells);
}

template <class tilecheck_cell, tilecheck_size tilecheck_n>
void tilecheck_run_vector(tilecheck_op tilecheck_what, char** tilecheck_cells) {
    std::vector<std::vector<tilecheck_cell>> tilecheck_g(tilecheck_n, std::vector<tilecheck_cell>(tilecheck_n));
    tilecheck_run(tilecheck_g, tilecheck_what, tilecheck_cells);
}

using tilecheck_runner = void (*)(tilecheck_op, char**);

// It is null if the move takes no board of this size, with any of these types of cell.
template <tilecheck_size tilecheck_n, class tilecheck_cell, class... tilecheck_others>
constexpr tilecheck_runner tilecheck_runner_with() {
    using tilecheck_array = std::array<std::array<tilecheck_cell, tilecheck_n>, tilecheck_n>;
    if constexpr (tilecheck_takes<tilecheck_array>) {
        return tilecheck_run_fixed<tilecheck_array>;
    } else if constexpr (tilecheck_takes<tilecheck_cell[tilecheck_n][tilecheck_n]>) {
        return tilecheck_run_fixed<tilecheck_cell[tilecheck_n][tilecheck_n]>;
    } else if constexpr (tilecheck_takes<std::vector<std::vector<tilecheck_cell>>>) {
        return tilecheck_run_vector<tilecheck_cell, tilecheck_n>;
    } else if constexpr (sizeof...(tilecheck_others) > 0) {
        return tilecheck_runner_with<tilecheck_n, tilecheck_others...>();
    } else {
        return nullptr;
    }
}

template <tilecheck_size... tilecheck_n>
constexpr tilecheck_runner tilecheck_runner_for(tilecheck_size tilecheck_side) {
    tilecheck_runner tilecheck_found = nullptr;
    ((tilecheck_found = tilecheck_side != tilecheck_n
          ? tilecheck_found
          : tilecheck_runner_with<tilecheck_n, signed, unsigned, long, unsigned long, long long, unsigned long long>()),
     ...);
    return tilecheck_found;
}

#ifdef TILECHECK_SIZE
#define TILECHECK_OWN_SIZE TILECHECK_SIZE
#define TILECHECK_BUILT_SIZES TILECHECK_SIZE
#else
#define TILECHECK_OWN_SIZE 4
#define TILECHECK_BUILT_SIZES 4, TILECHECK_ASKED_SIZES
#endif

static_assert(tilecheck_runner_for<TILECHECK_OWN_SIZE>(TILECHECK_OWN_SIZE),
              "the move takes no 4 by 4 board of integers; for another size, define TILECHECK_SIZE");

void tilecheck_ask(tilecheck_size tilecheck_side, tilecheck_op tilecheck_what, char** tilecheck_cells) {
    if (const tilecheck_runner tilecheck_found = tilecheck_runner_for<TILECHECK_BUILT_SIZES>(tilecheck_side)) {
        tilecheck_found(tilecheck_what, tilecheck_cells);
    } else {
        tilecheck_refuse_size();
    }
    tilecheck_flush();
}

void tilecheck_hello() {
    tilecheck_declare();
    const tilecheck_size tilecheck_asked[] = {TILECHECK_ASKED_SIZES};
    for (const tilecheck_size tilecheck_side : tilecheck_asked) {
        if (!tilecheck_runner_for<TILECHECK_BUILT_SIZES>(tilecheck_side)) return tilecheck_declare_size(TILECHECK_OWN_SIZE);
    }
}
