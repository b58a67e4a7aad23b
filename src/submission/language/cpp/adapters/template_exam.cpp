
// For the exam profile, delete the function above and offer the question's own. This one suits a
// submission with integer cells.
//
// #include <array>
// #include <sstream>
// #include <string>
//
// namespace adapter {
// enum class Move { up, down, left, right };
//
// template <std::size_t n>
// void move_0x800(std::array<std::array<std::string, n>, n>& g, Move direction) {
//     std::array<std::array<int, n>, n> numbers{};
//     for (std::size_t at = 0; at < n * n; ++at) {
//         numbers[at / n][at % n] = tilecheck_read(g[at / n][at % n].c_str());
//     }
//     your_move(numbers, static_cast<int>(direction));
//     for (std::size_t at = 0; at < n * n; ++at) {
//         std::ostringstream text;
//         if (int tile = numbers[at / n][at % n]) text << "0x" << std::hex << tile;
//         g[at / n][at % n] = text.str();
//     }
// }
// }
