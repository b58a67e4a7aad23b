package tilecheck;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.List;

/** For an adapter: fills and reads the submission's board, be it arrays or lists, rows or flat, of numbers or objects. */
public final class Cells {
    private final Integer blank;
    private final String[] fields;

    /**
     * `blank` is null if a blank cell holds null. If tiles are objects, `fields` has the one for a
     * tile's number; then the two that say where it is, if it must know.
     */
    public Cells(Integer blank, String... fields) {
        this.blank = blank;
        this.fields = fields.clone();
    }

    public static boolean isLine(Object value) {
        return value instanceof List || value != null && value.getClass().isArray();
    }

    public static int length(Object line) {
        return line instanceof List ? ((List<?>) line).size() : Array.getLength(line);
    }

    public static Object item(Object line, int at) {
        return line instanceof List ? ((List<?>) line).get(at) : Array.get(line, at);
    }

    public void put(int[][] board, Object held) throws ReflectiveOperationException {
        boolean isFlat = !isLine(item(held, 0));
        for (int row = 0; row < board.length; row++) {
            Object line = isFlat ? held : item(held, row);
            for (int column = 0; column < board.length; column++) {
                int at = isFlat ? row * board.length + column : column;
                Integer number = board[row][column] == 0 ? blank : Integer.valueOf(board[row][column]);
                set(line, at, fields.length == 0 || number == null ? number : tile(line, at, number, row, column));
            }
        }
    }

    private Object tile(Object line, int at, int... values) throws ReflectiveOperationException {
        Object tile = blank == null ? Reach.make(line.getClass().getComponentType(), values[0]) : item(line, at);
        for (int index = 0; index < fields.length; index++) {
            field(tile, index).set(tile, values[index]);
        }
        return tile;
    }

    @SuppressWarnings("unchecked")
    private static void set(Object line, int at, Object cell) {
        if (line instanceof List) {
            ((List<Object>) line).set(at, cell);
        } else {
            Array.set(line, at, cell);
        }
    }

    private Field field(Object tile, int index) {
        return Members.of(tile.getClass()).fields.get(fields[index]);
    }

    public int[][] read(Object held, int size) throws IllegalAccessException {
        boolean isFlat = !isLine(item(held, 0));
        int[][] board = new int[size][size];
        for (int at = 0; at < size * size; at++) {
            Object cell = isFlat ? item(held, at) : item(item(held, at / size), at % size);
            if (cell != null && fields.length > 0) {
                cell = field(cell, 0).get(cell);
            }
            board[at / size][at % size] = cell == null || cell.equals(blank) ? 0 : ((Number) cell).intValue();
        }
        return board;
    }
}
