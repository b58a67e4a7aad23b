// Offers tilecheck's functions by calling a submission as it stands. Use it with --adapter.
//
// The global `submission` has what the file being graded exports, or declares at its top level.
// The one that this was written for defines:
//   (nothing was found)

// These hold for a whole class. spawns_on_move may also be "detect".
export const TILECHECK = { sizes: [4], max_tile: null, spawns_on_move: false, ends_at_win: false, fours: null };

/**
 * @param {number[][]} board the rows, the top one first, with 0 for a blank
 * @param {"left" | "right" | "up" | "down"} direction
 */
export function move(board, direction) {
  // Turn the direction and the board into what the submission takes. For example:
  //   flat:          board.flat()
  //   column-major:  board.map((_, column) => board.map((row) => row[column]))
  //   exponents:     board.map((row) => row.map((tile) => tile && Math.log2(tile)))
  //   a global:      submission.board = board
  //   an object:     const game = new submission.Game(); game.grid = board
  const way = { left: "left", right: "right", up: "up", down: "down" }[direction];

  const after = submission.nameOfItsMove(board, way);

  // Turn the result back into rows. `score` and `moved` may be added.
  return { board: after };
}

// Optional: spawn(board), isFull(board), hasMovesLeft(board) and won(board).
// For the exam profile, export move_0x800(grid, direction), whose cells are "", "0x1", "0x2" and so on.
