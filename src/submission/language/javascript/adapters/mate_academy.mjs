// An adapter for the class Game of Mate Academy's 2048 task.

const { Game } = submission;
const METHODS = { left: "moveLeft", right: "moveRight", up: "moveUp", down: "moveDown" };

/** @param {number[][]} board */
const copy = (board) => board.map((row) => [...row]);
const empty = () => Array.from({ length: 4 }, () => [0, 0, 0, 0]);

/**
 * A getStatus() that throws must cost only the checks that ask for it.
 * @param {any} game
 */
function statusIfAny(game) {
  try {
    return game.getStatus();
  } catch {
    return undefined;
  }
}

// Moves do nothing until start(), but that adds two tiles. So what else start() does is seen here
// once, and done to each game directly.
const sample = new Game(empty());
const idle = { ...sample };
const idleStatus = statusIfAny(sample);
sample.start?.();
const statusTellsOfStart = statusIfAny(sample) !== idleStatus;
const changedByStart = Object.entries(sample).filter(([key, value]) => {
  const isPlain = typeof value !== "object" && typeof value !== "function";
  return value !== idle[key] && (isPlain || (idle[key] ?? null) === null);
});

/**
 * @param {any} game
 * @param {number[][]} board
 */
function holds(game, board) {
  return String(game.getState()) === String(board);
}

/** @param {number[][]} board */
function startedWith(board) {
  const game = new Game(copy(board));
  Object.assign(game, Object.fromEntries(changedByStart));
  const isIdle = statusTellsOfStart && statusIfAny(game) === idleStatus;
  if (holds(game, board) && !isIdle) return game;

  // Some games lay out their board only in start(), add tiles as they are made, or keep their
  // status deeper down.
  const started = new Game(empty());
  started.start?.();
  for (const rows of [started.getState(), ...Object.values(started)]) {
    if (!Array.isArray(rows) || !Array.isArray(rows[0]) || !holds(started, rows)) continue;
    rows.splice(0, rows.length, ...copy(board));
    if (holds(started, board)) return started;
  }
  throw new Lacking("a Game whose getState() gives back the rows that `new Game(rows)` was given");
}

/** @param {number[][]} board */
function newGame(board) {
  const game = startedWith(board);
  const hasStatus = typeof game.getStatus === "function";
  return {
    board: () => game.getState(),
    move: (/** @type {keyof METHODS} */ direction) => void game[METHODS[direction]](),
    score: () => game.getScore?.(),
    won: hasStatus ? () => /^w[io]n/i.test(game.getStatus()) : undefined,
    hasMovesLeft: hasStatus ? () => !/lose|lost|over/i.test(game.getStatus()) : undefined,
  };
}

export const TILECHECK = { game: newGame, sizes: [4], spawns_on_move: true, ends_at_win: true };
