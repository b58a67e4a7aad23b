// Grade it with: tilecheck grade Engine.java --profile classic
//
// Replace each body with a call into your own engine. Only `move` is required: delete any other
// method that your engine lacks. A board is rows from the top, with 0 for a blank.

import java.util.Arrays;
import java.util.Map;
import java.util.Random;

public final class Engine {
    // It may declare "sizes", "max_tile", "spawns_on_move", "goal", "ends_at_win" and "fours". To have whole
    // games checked too, add "game", Game.class, where new Game(board) has board() and
    // move(direction), and any of score(), moves(), spawn(), reset(), won() and hasMovesLeft().
    static final Map<String, Object> TILECHECK = Map.of();

    private static final Random RANDOM = new Random();

    private Engine() {}

    /** The direction is "left", "right", "up" or "down". "score" and "moved" are optional. */
    static Map<String, Object> move(int[][] board, String direction) {
        int size = board.length;
        boolean isRow = direction.equals("left") || direction.equals("right");
        boolean isReversed = direction.equals("right") || direction.equals("down");
        int[][] after = new int[size][size];
        int score = 0;
        for (int line = 0; line < size; line++) {
            int[] tiles = new int[size];
            int placed = 0;
            int waiting = 0;
            for (int steps = 0; steps < size; steps++) {
                int at = isReversed ? size - 1 - steps : steps;
                int tile = isRow ? board[line][at] : board[at][line];
                if (tile != 0 && tile == waiting) {
                    tiles[placed - 1] += tile;
                    score += 2 * tile;
                    waiting = 0;
                } else if (tile != 0) {
                    tiles[placed++] = tile;
                    waiting = tile;
                }
            }
            for (int steps = 0; steps < size; steps++) {
                int at = isReversed ? size - 1 - steps : steps;
                after[isRow ? line : at][isRow ? at : line] = tiles[steps];
            }
        }
        return Map.of("board", after, "score", score, "moved", !Arrays.deepEquals(after, board));
    }

    static void spawn(int[][] board) {
        while (!isFull(board)) {
            int[] row = board[RANDOM.nextInt(board.length)];
            int column = RANDOM.nextInt(row.length);
            if (row[column] == 0) {
                row[column] = RANDOM.nextInt(10) == 0 ? 4 : 2;
                return;
            }
        }
    }

    static boolean isFull(int[][] board) {
        return Arrays.stream(board).flatMapToInt(Arrays::stream).noneMatch(tile -> tile == 0);
    }

    static boolean hasMovesLeft(int[][] board) {
        return !isFull(board) || (boolean) move(board, "left").get("moved") || (boolean) move(board, "up").get("moved");
    }

    static boolean won(int[][] board) {
        return Arrays.stream(board).flatMapToInt(Arrays::stream).anyMatch(tile -> tile >= 2048);
    }

    /** For the exam profile, whose cells are "", "0x1", "0x2" and so on. */
    static void move_0x800(String[][] g, String direction) {
        int[][] board = new int[g.length][g.length];
        for (int r = 0; r < g.length; r++) {
            for (int c = 0; c < g.length; c++) {
                board[r][c] = g[r][c].isEmpty() ? 0 : Integer.decode(g[r][c]);
            }
        }
        int[][] after = (int[][]) move(board, direction).get("board");
        for (int r = 0; r < g.length; r++) {
            for (int c = 0; c < g.length; c++) {
                g[r][c] = after[r][c] == 0 ? "" : "0x" + Integer.toHexString(after[r][c]);
            }
        }
    }
}
