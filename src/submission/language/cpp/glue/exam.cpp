// The glue for C++ in the exam profile.

#include <array>
#include <string>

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

// Inside the submission's namespace, `move_0x800` means what it means to its author.
TILECHECK_OPEN_NAMESPACE
template <class tilecheck_grid>
void tilecheck_call(tilecheck_grid& tilecheck_g, tilecheck_op tilecheck_way) {
    (void)move_0x800(tilecheck_g, TILECHECK_DIRECTION(tilecheck_way));
}
TILECHECK_CLOSE_NAMESPACE

// The rows lie end to end, so one loop serves every size. That keeps the template below, which is
// compiled once for each size, as small as it can be.
static void tilecheck_fill(void* tilecheck_g, std::size_t tilecheck_count, char** tilecheck_cells) {
    auto* tilecheck_cell = static_cast<std::string*>(tilecheck_g);
    for (; tilecheck_count--; ++tilecheck_cell, ++tilecheck_cells) {
        if (**tilecheck_cells) tilecheck_cell->append(*tilecheck_cells);
    }
}

static void tilecheck_show(void* tilecheck_g, std::size_t tilecheck_side) {
    auto* tilecheck_cell = static_cast<std::string*>(tilecheck_g);
    for (std::size_t tilecheck_at = 0; tilecheck_at < tilecheck_side * tilecheck_side; ++tilecheck_at, ++tilecheck_cell) {
        if (tilecheck_at % tilecheck_side == 0) tilecheck_begin_row();
        tilecheck_put_text(tilecheck_cell->c_str(), tilecheck_cell->length());
    }
}

template <std::size_t tilecheck_n>
void tilecheck_run(tilecheck_op tilecheck_way, char** tilecheck_cells) {
    std::array<std::array<std::string, tilecheck_n>, tilecheck_n> tilecheck_g;
    static_assert(sizeof tilecheck_g == tilecheck_n * tilecheck_n * sizeof(std::string));
    tilecheck_fill(&tilecheck_g, tilecheck_n * tilecheck_n, tilecheck_cells);
    TILECHECK_NAMESPACE::tilecheck_call(tilecheck_g, tilecheck_way);
    tilecheck_show(&tilecheck_g, tilecheck_n);
}

template <std::size_t... tilecheck_n>
void tilecheck_choose(std::size_t tilecheck_side, tilecheck_op tilecheck_way, char** tilecheck_cells) {
    ((tilecheck_side == tilecheck_n ? tilecheck_run<tilecheck_n>(tilecheck_way, tilecheck_cells) : void()), ...);
}

void tilecheck_ask(std::size_t tilecheck_side, tilecheck_op tilecheck_way, char** tilecheck_cells) {
    tilecheck_choose<TILECHECK_ASKED_SIZES>(tilecheck_side, tilecheck_way, tilecheck_cells);
    tilecheck_flush();
}

void tilecheck_hello() {}
