package tilecheck;

import java.lang.reflect.Array;
import java.util.List;

/** One line from tilecheck. It has a fixed shape, and its strings need no escapes. */
final class Request {
    private static final List<Class<?>> BOARDS = List.of(int[][].class, long[][].class, String[][].class);

    static final String TOO_LARGE = "a tile does not fit in an int; declare max_tile";

    private final String line;
    /** Where the next cell is looked for. */
    private int at;

    Request(String line) {
        this.line = line;
    }

    static boolean isBoard(Class<?> type) {
        return BOARDS.contains(type);
    }

    String field(String key) {
        at = line.indexOf(key.concat("\":")) + key.length() + 2;
        return nextWord();
    }

    /** The board, as an array of this type. */
    Object[] board(Class<?> type) {
        at = line.indexOf("[[");
        int size = 0;
        for (int row = at + 1; row > 0; row = line.indexOf('[', row + 1)) {
            size++;
        }
        var board = (Object[]) Array.newInstance(type.getComponentType(), size);
        for (int r = 0; r < size; r++) {
            board[r] = Array.newInstance(type.getComponentType().getComponentType(), size);
            for (int c = 0; c < size; c++) {
                set(board[r], c, nextWord());
            }
        }
        return board;
    }

    private static void set(Object row, int column, String cell) {
        if (row instanceof String[]) {
            ((String[]) row)[column] = cell;
        } else if (row instanceof long[]) {
            ((long[]) row)[column] = Long.parseLong(cell);
        } else if (Long.parseLong(cell) <= Integer.MAX_VALUE) {
            ((int[]) row)[column] = Integer.parseInt(cell);
        } else {
            throw new UnsupportedOperationException(TOO_LARGE);
        }
    }

    /** The next number or string. */
    private String nextWord() {
        while (line.charAt(at) == '[' || line.charAt(at) == ']' || line.charAt(at) == ',') {
            at++;
        }
        int start = at;
        if (line.charAt(start) == '"') {
            at = line.indexOf('"', start + 1) + 1;
            // Beginners compare with == "", which holds for the literals of their own tests.
            return at == start + 2 ? "" : line.substring(start + 1, at - 1);
        }
        while (Character.isDigit(line.charAt(at))) {
            at++;
        }
        return line.substring(start, at);
    }
}
