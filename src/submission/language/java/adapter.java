// A tilecheck adapter. It is compiled with the submission, and joins its package.
// The submission defines:
//   (nothing was found)

import java.util.List;
import java.util.Map;

class TilecheckAdapter {
    // It may also declare "max_tile", "spawns_on_move", "goal", "ends_at_win" and "fours". To have whole
    // games checked, add "game", Played.class: a class with a constructor that takes the board,
    // board() and move(direction), and any of score(), moves(), spawn(), reset() and the three below.
    static final Map<String, Object> TILECHECK = Map.of("sizes", List.of(4));

    // The board is rows from the top, with 0 for a blank. The direction is "left", "right", "up" or
    // "down". To have more checked, return Map.of("board", after, "score", points, "moved", changed).
    static int[][] move(int[][] board, String direction) {
        throw new UnsupportedOperationException("load the board into the engine, move it, and return the result");
    }

    // Each of these is checked if it is defined:
    // static void spawn(int[][] board)
    // static boolean isFull(int[][] board), and likewise hasMovesLeft and won

    // For the exam profile, define this in place of all the above:
    // static void move_0x800(String[][] g, String direction)
}
