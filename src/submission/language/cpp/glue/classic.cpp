
// The rest of the glue for C++ in the classic profile. It finds the kind of board that a function takes.

#include <vector>

namespace tilecheck_glue {

template <class Function, class Grid, class = void> constexpr bool takes = false;
template <class Function, class Grid>
constexpr bool takes<Function, Grid, std::void_t<decltype(Function::tilecheck_call(std::declval<Grid&>(), 0, 0))>> = true;

template <class Grid> struct Found { using Board = Grid; };

// The first board of this size that it takes, with any of these types of cell, or else `void`.
template <class Function, std::size_t side, class Cell, class... Others>
auto find_board() {
    using Array = std::array<std::array<Cell, side>, side>;
    using Vector = std::vector<std::vector<Cell>>;
    if constexpr (takes<Function, Array>) return Found<Array>();
    else if constexpr (takes<Function, Cell[side][side]>) return Found<Cell[side][side]>();
    else if constexpr (takes<Function, Vector>) return Found<Vector>();
    else if constexpr (takes<Function, std::array<Cell, side>[side]>) return Found<std::array<Cell, side>[side]>();
    else if constexpr (sizeof...(Others) > 0) return find_board<Function, side, Others...>();
    else return Found<void>();
}

template <class Function, std::size_t side>
using Board = typename decltype(find_board<Function, side, signed, unsigned, long, unsigned long, long long,
                                           unsigned long long, short, unsigned short>())::Board;

template <class Function, std::size_t... sides>
constexpr bool takes_all = (!std::is_void_v<Board<Function, sides>> && ...);

// The first of these sizes that it takes, or else 0.
template <class Function, std::size_t side, std::size_t... others>
constexpr std::size_t first_side() {
    if constexpr (takes_all<Function, side>) return side;
    else if constexpr (sizeof...(others) > 0) return first_side<Function, others...>();
    else return 0;
}

template <class Function, class Grid>
void run_on(Grid& grid, std::size_t side, char way, char** texts) {
    for (auto& row : grid) {
        for (auto& cell : row) cell = static_cast<std::decay_t<decltype(cell)>>(tilecheck_read(*texts++));
    }
    tilecheck_glue::put_result<Function>(grid, side, way);
    tilecheck_glue::put(grid);
}

template <class Function, class Grid>
void run(std::size_t side, char way, char** texts) {
    if constexpr (std::is_trivially_copyable_v<Grid>) {
        void* const place = tilecheck_place_board(sizeof(Grid), TILECHECK_FENCED);
        tilecheck_glue::run_on<Function>(*static_cast<Grid*>(place), side, way, texts);
    } else {
        Grid grid(side, typename Grid::value_type(side));
        tilecheck_glue::run_on<Function>(grid, side, way, texts);
    }
}

// It lists the function with `own_side`, and runs it at any of `sides`.
template <class Function, std::size_t own_side, std::size_t... sides>
void run_at(std::size_t side, char way, char** texts) {
    if (!texts) return tilecheck_list(Function::tilecheck_listing(), own_side);
    tilecheck_function* found = nullptr;
    ((found = side == sides ? run<Function, Board<Function, sides>> : found), ...);
    found ? found(side, way, texts) : tilecheck_refuse_size();
}

// A function that takes no board at all is not listed.
template <class Function>
void with_board([[maybe_unused]] std::size_t side, [[maybe_unused]] char way, [[maybe_unused]] char** texts) {
    constexpr std::size_t declared = tilecheck_declared_side;
    constexpr std::size_t own = first_side<Function, declared ? declared : 4, TILECHECK_ASKED_SIZES, 3, 5, 6, 8>();
    if constexpr (declared == 0 && takes_all<Function, TILECHECK_ASKED_SIZES>) {
        tilecheck_glue::run_at<Function, 0, own, TILECHECK_ASKED_SIZES>(side, way, texts);
    } else if constexpr (own != 0) {
        tilecheck_glue::run_at<Function, own, own>(side, way, texts);
    }
}

template <class Function>
void without_board(std::size_t side, char way, char** texts) {
    if (!texts) return tilecheck_list(Function::tilecheck_listing(), 0);
    tilecheck_glue::put_result<Function>(side, side, way);
    tilecheck_put_json("null");
}

}
