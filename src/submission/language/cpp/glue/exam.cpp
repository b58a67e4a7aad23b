
// The rest of the glue for C++ in the exam profile.

// With bounds checks or C++20, GCC compiles these anew and unoptimised, which is a sixth of the
// cost of a run. None has a bounds check, so the library's own copies serve, as they do in a plain
// C++17 build. A release that has not been tried goes without, since an error here would cost marks.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 11 && _GLIBCXX_RELEASE <= 15
#if !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
extern template std::basic_string<char>::basic_string(const std::string&);
extern template std::basic_string<char>::basic_string(std::string&&);
extern template std::basic_string<char>::~basic_string();
extern template std::string& std::basic_string<char>::operator=(const std::string&);
extern template std::string& std::basic_string<char>::operator=(std::string&&);
extern template std::string& std::basic_string<char>::append(const char*);
#endif
#endif

namespace tilecheck_glue {

// The rows lie end to end, so one loop serves every size. That keeps the template below, which is
// compiled once for each size, as small as it can be.
static void fill_cells(void* grid, std::size_t count, char** texts) {
    for (auto* cell = static_cast<std::string*>(grid); count--; ++cell, ++texts) {
        if (**texts) cell->append(*texts);
    }
}

static void put_cells(void* grid, std::size_t side) {
    auto* cell = static_cast<std::string*>(grid);
    tilecheck_open('[');
    for (std::size_t row = 0; row < side; ++row) {
        tilecheck_open('[');
        for (auto* end = cell + side; cell != end; ++cell) tilecheck_put_text(cell->c_str(), cell->length());
        tilecheck_close(']');
    }
    tilecheck_close(']');
}

template <class Function, std::size_t side>
void run(char way, char** texts) {
    std::array<std::array<std::string, side>, side> grid;
    static_assert(sizeof grid == side * side * sizeof(std::string));
    fill_cells(&grid, side * side, texts);
    tilecheck_glue::put_result<Function>(grid, side, way);
    put_cells(&grid, side);
}

template <class Function, std::size_t... sides>
void run_at(std::size_t side, char way, char** texts) {
    ((side == sides ? tilecheck_glue::run<Function, sides>(way, texts) : void()), ...);
}

template <class Function>
void with_board(std::size_t side, char way, char** texts) {
    if (!texts) return tilecheck_list(Function::tilecheck_listing(), 0);
    tilecheck_glue::run_at<Function, TILECHECK_ASKED_SIZES>(side, way, texts);
}

}
