package tilecheck;

import java.lang.reflect.Array;
import java.util.List;

/** One line from tilecheck. It has a fixed shape, and its strings need no escapes. */
final class Request {
    private static final List<Class<?>> BOARDS = List.of(int[][].class, long[][].class, String[][].class);

    static final String TOO_LARGE = "a tile does not fit in an int; declare max_tile";

    private final String line;

    Request(String line) {
        this.line = line;
    }

    static boolean isBoard(Class<?> type) {
        return BOARDS.contains(type);
    }

    long id() {
        return Long.parseLong(line.substring(line.indexOf(':') + 1, line.indexOf(',')));
    }

    String[] actions() {
        return line.substring(line.indexOf(":\"") + 2, line.lastIndexOf(';')).split(";");
    }

    /** The board, as an array of this type. */
    Object[] board(Class<?> type) {
        String rows = line.substring(line.indexOf('['), line.lastIndexOf(']'));
        String[] cells = rows.replace("[", "").replace("]", "").replace("\"", "").split(",", -1);
        int size = (int) Math.sqrt(cells.length);
        var board = (Object[]) Array.newInstance(type.getComponentType().getComponentType(), size, size);
        for (int at = 0; at < cells.length; at++) {
            set(board[at / size], at % size, cells[at]);
        }
        return board;
    }

    private static void set(Object row, int column, String cell) {
        if (row instanceof String[]) {
            // Beginners compare with == "", which holds for the literals of their own tests.
            ((String[]) row)[column] = cell.isEmpty() ? "" : cell;
        } else if (row instanceof long[]) {
            ((long[]) row)[column] = Long.parseLong(cell);
        } else if (Long.parseLong(cell) <= Integer.MAX_VALUE) {
            ((int[]) row)[column] = Integer.parseInt(cell);
        } else {
            throw new UnsupportedOperationException(TOO_LARGE);
        }
    }
}
