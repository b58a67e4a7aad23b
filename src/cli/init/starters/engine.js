// Grade it with: tilecheck grade engine.js --profile classic
//
// Replace each body with a call into your own engine. Only `move` is required: delete any other
// function that your engine lacks. A board is an array of rows, the top one first, with 0 for a
// blank. In an ES module, use `export` instead of `module.exports`.

/** @typedef {number[][]} Board */

// Set these if your engine has limits, adds the new tile as part of its move, stops at 2048, or has
// its own share of 4s.
const TILECHECK = { sizes: null, max_tile: null, spawns_on_move: false, ends_at_win: false, fours: null };
// To have whole games checked too, add `game: Game`, where new Game(board) has `board` and
// `move(direction)`, and any of `score`, `moves`, `spawn()`, `reset()`, `won()` and `hasMovesLeft()`.

/**
 * `score` and `moved` are optional.
 * @param {Board} board
 * @param {string} direction "left", "right", "up" or "down"
 * @returns {{board: Board, score: number, moved: boolean}}
 */
function move(board, direction) {
  const after = board.map((row) => row.map(() => 0));
  const steps = [...board.keys()];
  if (direction === "right" || direction === "down") steps.reverse();
  const sideways = direction === "left" || direction === "right";
  let score = 0;
  for (const line of board.keys()) {
    const places = steps.map((step) => (sideways ? [line, step] : [step, line]));
    const tiles = places.map(([r, c]) => board[r][c]).filter(Boolean);
    for (const [r, c] of places) {
      const merges = tiles.length > 1 && tiles[0] === tiles[1];
      after[r][c] = tiles.splice(0, merges ? 2 : 1).reduce((a, b) => a + b, 0);
      if (merges) score += after[r][c];
    }
  }
  return { board: after, score, moved: String(after) !== String(board) };
}

/** @param {Board} board */
function spawn(board) {
  const blanks = board.flatMap((row, r) => row.flatMap((cell, c) => (cell ? [] : [[r, c]])));
  const [r, c] = blanks[Math.floor(Math.random() * blanks.length)];
  board[r][c] = Math.random() < 0.1 ? 4 : 2;
}

/** @param {Board} board */
function is_full(board) {
  return board.flat().every(Boolean);
}

/** @param {Board} board */
function has_moves_left(board) {
  return !is_full(board) || move(board, "left").moved || move(board, "up").moved;
}

/** @param {Board} board */
function won(board) {
  return board.flat().some((cell) => cell >= 2048);
}

/**
 * For the exam profile, whose cells are "", "0x1", "0x2" and so on.
 * @param {string[][]} grid
 * @param {string} direction
 * @returns {string[][]}
 */
function move_0x800(grid, direction) {
  const { board } = move(grid.map((row) => row.map(Number)), direction);
  return board.map((row) => row.map((cell) => (cell ? `0x${cell.toString(16)}` : "")));
}

module.exports = { TILECHECK, move, spawn, is_full, has_moves_left, won, move_0x800 };
