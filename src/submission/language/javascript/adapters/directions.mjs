// An adapter for a function for each direction, such as moveLeft(board).
//
// A function may work in place, or return the board. It may also return a boolean, which is taken to
// say whether anything moved, and a number, which is taken to be the move's score: alone, after the
// board in an array, or in an object.

export const TILECHECK = { spawns_on_move: "detect", result: "detect" };

// A name is matched in lower case, and without its underscores.
const LEFT = /^(move|merge|slide|shift|push|swipe|tilt)?(board|grid|tiles)?left(move)?$/;
const DIRECTIONS = ["left", "right", "up", "down"];

/**
 * @param {object} owner
 * @returns {Function[][]} Each set of four among its members, in the order of DIRECTIONS.
 */
function familiesIn(owner) {
  const functions = Object.entries(owner).filter(([, value]) => typeof value === "function" && value.length > 0);
  const byName = new Map(functions.map(([name, value]) => [name.toLowerCase().replaceAll("_", ""), value]));
  return [...byName.keys()]
    .filter((name) => LEFT.test(name))
    .map((left) => DIRECTIONS.map((direction) => byName.get(left.replace("left", direction))))
    .filter((family) => family.every(Boolean));
}

/** They are the file's own, or else those of an object in it. */
function findFunctions() {
  const objects = Object.values(submission).filter((value) => typeof value === "object" && value !== null);
  const owner = [submission, ...objects].find((it) => !ArrayBuffer.isView(it) && familiesIn(it).length > 0) ?? submission;
  const families = familiesIn(owner);
  // Where moveLeft calls slideLeft, the former is the whole move.
  const lefts = families.map(([left]) => left);
  const isCalled = (/** @type {Function} */ left) => lefts.some((it) => it !== left && String(it).includes(left.name));
  const whole = families.filter(([left]) => !isCalled(left));
  if (whole.length === 1) return whole[0].map((it) => it.bind(owner));
  if (families.length === 0) {
    throw new Lacking("four top-level functions such as moveLeft(board), moveRight, moveUp and moveDown");
  }
  const names = lefts.map((left) => left.name).join(" or ");
  throw new Lacking(`one function for a whole move; it could be ${names}, so write an adapter that says`);
}

const FUNCTIONS = findFunctions();

/**
 * @param {number[][]} board
 * @param {string} direction
 */
export function move(board, direction) {
  const call = FUNCTIONS[DIRECTIONS.indexOf(direction)];
  // A second parameter is the score so far.
  return call.length > 1 ? call(board, 0) : call(board);
}
