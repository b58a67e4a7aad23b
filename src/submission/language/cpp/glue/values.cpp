// The start of the glue for C++, which joins a submission to the driver. `Function` is one of the
// structs that tilecheck writes after it, each of which calls one function.

#include <array>
#include <string>
#include <type_traits>
#include <utility>

void tilecheck_mute() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::ostream* streams[] = {&std::cout, &std::cerr, &std::clog};
    for (std::ostream* stream : streams) {
        if (!stream->exceptions()) stream->setstate(std::ios::badbit);
    }
#endif
}

// After sync_with_stdio(false), cout has a buffer of its own.
static void tilecheck_flush() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}

namespace tilecheck_glue {

template <class T, class = void> constexpr bool is_list = false;
template <class T> constexpr bool is_list<T, std::void_t<decltype(std::begin(std::declval<const T&>()))>> = true;
template <class T, class = void> constexpr bool is_tuple = false;
template <class T> constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;
template <class T, class = void> constexpr bool is_optional = false;
template <class T> constexpr bool is_optional<T, std::void_t<decltype(*std::declval<T&>().operator->())>> = true;

template <class T> void put(const T& value);

template <class T, std::size_t... index>
void put_parts(const T& value, std::index_sequence<index...>) {
    using std::get;
    (tilecheck_glue::put(get<index>(value)), ...);
}

template <class T>
void put(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        tilecheck_put_json(value ? "true" : "false");
    } else if constexpr (std::is_arithmetic_v<T>) {
        tilecheck_put_number(static_cast<tilecheck_number>(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
        tilecheck_put_text(value.c_str(), value.length());
    } else if constexpr (is_list<T>) {
        tilecheck_open('[');
        for (const auto& item : value) tilecheck_glue::put(item);
        tilecheck_close(']');
    } else if constexpr (is_tuple<T>) {
        tilecheck_open('[');
        tilecheck_glue::put_parts(value, std::make_index_sequence<std::tuple_size<T>::value>());
        tilecheck_close(']');
    } else if constexpr (is_optional<T>) {
        value ? tilecheck_glue::put(*value) : tilecheck_put_json("null");
    } else {
        tilecheck_put_json("null");
    }
}

template <class Function, class Grid>
void put_result(Grid& grid, std::size_t side, char way) {
    if constexpr (std::is_void_v<decltype(Function::tilecheck_call(grid, side, way))>) {
        Function::tilecheck_call(grid, side, way);
        tilecheck_put_json("null");
    } else {
        Function::tilecheck_show(Function::tilecheck_call(grid, side, way));
    }
    tilecheck_flush();
}

}
