// For an adapter: turns a board of numbers into one of the submission's tile objects, and back.

/** @type {(tile: any) => any} */
const copy = (tile) => tile && Object.assign(Object.create(Object.getPrototypeOf(tile)), tile);

export class Tiles {
  /**
   * Copies the tiles of a new game's board, which may be rows or flat, and may have null for a blank.
   * @param {any[]} board
   * @param {string[]} fields The one for a tile's number; then the two that say where it is, if it must know.
   */
  constructor(board, ...fields) {
    this.first = board.flat().map(copy);
    this.size = Math.sqrt(this.first.length);
    this.sample = this.first.find(Boolean);
    this.hasGaps = !this.first.every(Boolean);
    this.fields = fields;
  }

  /** @param {any[]} board @param {(cell: any, at: number) => any} change */
  each(board, change) {
    return Array.from(board, (row, at) => (Array.isArray(row) ? Array.from(row, (cell, column) => change(cell, at * this.size + column)) : change(row, at)));
  }

  /** @param {any[]} numbers */
  madeOf(numbers) {
    return this.each(numbers, (number, at) => {
      if (this.hasGaps && !number) return this.first.find((it) => !it);
      const values = [number, Math.floor(at / this.size), at % this.size];
      const tile = copy(this.hasGaps ? this.sample : this.first[at]);
      return Object.assign(tile, Object.fromEntries(this.fields.map((name, index) => [name, values[index]])));
    });
  }

  /** @param {any[]} board */
  numbers(board) {
    return this.each(board, (tile) => (tile ? tile[this.fields[0]] : 0));
  }
}
