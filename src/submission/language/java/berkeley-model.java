// A tilecheck adapter for the Model of Berkeley's CS61B. It joins the submission's package.

import java.util.Map;

class BerkeleyModelAdapter {
    static final Map<String, Object> TILECHECK = Map.of("ends_at_win", true, "game", Played.class);

    private static final Map<String, Side> SIDES =
            Map.of("up", Side.NORTH, "right", Side.EAST, "down", Side.SOUTH, "left", Side.WEST);

    static final class Played {
        private final Model model;
        private final int size;

        Played(int[][] rows) {
            model = new Model(rows, 0, 0, false);
            size = rows.length;
        }

        // Whether the board changed. In some years tilt returns nothing, and reflection takes both.
        Object move(String direction) throws ReflectiveOperationException {
            return Model.class.getDeclaredMethod("tilt", Side.class).invoke(model, SIDES.get(direction));
        }

        // The model counts rows from the bottom.
        int[][] board() {
            int[][] rows = new int[size][size];
            for (int row = 0; row < size; row++) {
                for (int column = 0; column < size; column++) {
                    var tile = model.tile(column, size - 1 - row);
                    rows[row][column] = tile == null ? 0 : tile.value();
                }
            }
            return rows;
        }

        int score() {
            return model.score();
        }

        boolean hasMovesLeft() {
            return !model.gameOver();
        }
    }
}
