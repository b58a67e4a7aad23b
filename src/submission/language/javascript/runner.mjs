// Speaks the tilecheck protocol for a JavaScript file of plain functions, or with a game object.
// Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.
// The arguments are the file, its submission's folder, and any adapter.

import { readSync, writeSync } from "node:fs";
import { basename } from "node:path";
import { ADAPTER, AdapterError, ContractError, describe, hasPlace } from "./tilecheck_failures.mjs";
import { explainLack, isStudentsDeclaration, load, notes } from "./tilecheck_loading.mjs";

/** @typedef {Record<string, any>} Message */

/** @type {Record<string, string>} */
const MOVES = { exam: "move_0x800", classic: "move" };
const QUERIES = ["has_moves_left", "is_full", "won"];
/** @type {Set<string>} The queries that have thrown or changed the board. A game is played without them. */
const harmful = new Set();
/** @type {Record<string, string>} */
const CAMEL_CASE = { has_moves_left: "hasMovesLeft", is_full: "isFull" };
const DECLARABLE = ["sizes", "max_tile", "spawns_on_move", "goal", "ends_at_win", "fours", "game"];

/** @returns {Generator<Message>} */
function* requests() {
  const buffer = Buffer.alloc(65536);
  let pending = "";
  for (let length; (length = readSync(3, buffer)) > 0; ) {
    const lines = (pending + buffer.toString("latin1", 0, length)).split("\n");
    pending = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @type {any} What offers the contract's functions: the submission's exports, or the adapter's. */
let loaded;

/**
 * A property, under its name in the contract or in camel case. A method comes bound.
 * @param {any} owner
 * @param {string} name
 * @returns {any}
 */
function member(owner, name) {
  const found = owner?.[name] ?? owner?.[CAMEL_CASE[name] ?? name];
  return typeof found === "function" ? found.bind(owner) : found;
}

/**
 * @param {string} name
 * @returns {any}
 */
function exported(name) {
  return member(loaded.default, name) ?? member(loaded, name);
}

/** @returns {Message} */
function declarations() {
  const declared = exported("TILECHECK") ?? {};
  if (isStudentsDeclaration(declared)) return {};
  const unknown = Object.keys(declared).filter((key) => !DECLARABLE.includes(key));
  if (unknown.length > 0) throw new ContractError(`TILECHECK takes ${DECLARABLE.join(", ")}, not ${unknown}`);
  if (declared.sizes && !Array.isArray(declared.sizes)) {
    throw new ContractError("TILECHECK.sizes is an array, such as [4]");
  }
  if (declared.game && typeof declared.game !== "function") {
    throw new ContractError("TILECHECK.game is a class, or a function, that makes a game from a board");
  }
  return declared;
}

/**
 * A property, or what a method of that name gives.
 * @param {unknown} game
 * @param {string} name
 * @returns {Promise<any>}
 */
async function read(game, name) {
  const found = member(game, name);
  return typeof found === "function" ? found() : found;
}

/**
 * A copy, since the game goes on changing its own.
 * @param {unknown} game
 * @returns {Promise<unknown>}
 */
async function boardOf(game) {
  const board = await read(game, "board");
  return Array.isArray(board) ? board.map((row) => row?.slice?.() ?? row) : board;
}

/**
 * @param {unknown} game
 * @returns {Promise<Message>}
 */
async function stateOf(game) {
  /** @type {Message} */
  const state = { board: await boardOf(game), score: await read(game, "score"), moves: await read(game, "moves") };
  for (const name of ["won", "has_moves_left"]) {
    if (member(game, name) !== undefined && !harmful.has(name)) state[name] = Boolean(await read(game, name));
  }
  return state;
}

/**
 * @param {any} game
 * @param {string[]} steps
 * @returns {Promise<Message[]>}
 */
async function play(game, steps) {
  const states = [await stateOf(game)];
  for (const step of steps) {
    if (step === "spawn") await game.spawn();
    else if (step !== "reset") await game.move(step);
    else if (typeof game.reset === "function") await game.reset();
    else break;
    states.push(await stateOf(game));
  }
  return states;
}

/**
 * @param {any} game
 * @param {Message} request
 * @returns {Promise<Message>}
 */
async function askGame(game, { op, direction, steps }) {
  if (op === "play") return { states: await play(game, steps) };
  if (op === "move") {
    const before = await read(game, "score");
    await game.move(direction);
    const after = await read(game, "score");
    const score = after === undefined || after === null ? null : Number(after) - Number(before ?? 0);
    return { board: await boardOf(game), score };
  }
  if (op === "spawn") {
    await game.spawn();
    return { board: await boardOf(game) };
  }
  const wasHarmful = harmful.has(op);
  const before = String(await boardOf(game));
  harmful.add(op);
  const reply = { answer: Boolean(await read(game, op)), board: await boardOf(game) };
  if (!wasHarmful && String(reply.board) === before) harmful.delete(op);
  return reply;
}

/** The loaded file. A plain function answers where there is one, and otherwise a new game does. */
class Engine {
  /** @param {string} profile */
  constructor(profile) {
    this.declared = declarations();
    this.factory = profile === "classic" ? this.declared.game : undefined;
    /** @type {Record<string, Function>} */
    this.functions = {};
    for (const op of ["move", "spawn", ...QUERIES]) {
      const found = exported(op === "move" ? MOVES[profile] : op);
      if (typeof found === "function") this.functions[op] = found;
    }
    if (!this.functions.move && !this.factory) {
      const other = Object.keys(MOVES).find((key) => typeof exported(MOVES[key]) === "function");
      let advice = `define and export \`${MOVES[profile]}(board, direction)\``;
      if (other) advice += `; it has \`${MOVES[other]}\`, so you probably meant --profile ${other}`;
      else if (this.declared.game) advice += "; it declares a game, so you probably meant --profile classic";
      throw new ContractError(`the ${profile} profile needs a function that is missing: ${advice}`);
    }
  }

  /** @returns {Promise<Message>} */
  async hello() {
    const { sizes, max_tile, goal, ends_at_win, fours, spawns_on_move } = this.declared;
    const abilities = Object.keys(this.functions);
    if (this.factory) abilities.push(...(await this.abilitiesOfGame()));
    const may_spawn = spawns_on_move === "detect";
    if (spawns_on_move && !may_spawn) abilities.push("spawns_on_move");
    const declared = { sizes, max_tile, goal, ends_at_win, fours, may_spawn };
    return { protocol: 1, abilities: [...new Set(abilities)], ...declared, runner_notes: notes() };
  }

  /**
   * Properties show only on an object, so one is made, with two tiles as at the start.
   * @returns {Promise<string[]>}
   */
  async abilitiesOfGame() {
    const sizes = this.declared.sizes ?? [4];
    const places = [...Array(sizes.includes(4) ? 4 : sizes[0]).keys()];
    const game = await this.newGame(places.map((r) => places.map((c) => (r === c && r < 2 ? 2 : 0))));
    if (game?.board === undefined || typeof game.move !== "function") {
      throw new ContractError("the object that TILECHECK.game makes needs `board` and `move(direction)`");
    }
    const abilities = ["play", ...QUERIES.filter((name) => member(game, name) !== undefined)];
    if (typeof game.spawn === "function") abilities.push("spawn");
    else if (this.functions.spawn) throw new ContractError("the file has `spawn(board)`, so its game needs `spawn()` too");
    return abilities;
  }

  /**
   * A class needs `new`, and an arrow function refuses it.
   * @param {number[][]} board
   * @returns {any}
   */
  newGame(board) {
    return this.factory.prototype ? new this.factory(board) : this.declared.game(board);
  }

  /**
   * @param {Message} request
   * @returns {Promise<Message>}
   */
  async answer(request) {
    const { op, board, direction } = request;
    const call = this.functions[op];
    if (!call) return askGame(await this.newGame(board), request);
    return reply(op, board, await (op === "move" ? call(board, direction) : call(board)));
  }
}

/**
 * @param {string} op
 * @param {unknown[][]} board what the function was given, and may have changed
 * @param {any} result what it returned
 * @returns {Message}
 */
function reply(op, board, result) {
  if (op === "spawn") return { board: typeof result?.[0] === "object" ? result : (result?.board ?? board) };
  if (op !== "move") return { answer: Boolean(result), board };
  // A function that works in place may return nothing, a flag or a score.
  if (typeof result !== "object" || result === null) return { board };
  if (Array.isArray(result)) return { board: result };
  const keys = Object.keys(result);
  if (!("board" in result) && keys.some((key) => key !== "score" && key !== "moved")) {
    throw new ContractError(`return the board, or { board, score, moved }, not an object with ${keys.slice(0, 8)}`);
  }
  return { board: result.board ?? board, score: result.score, moved: result.moved };
}

/**
 * Typed arrays, big integers and NaN, as JSON can hold them.
 * @param {string} _key
 * @param {any} value
 * @returns {unknown}
 */
function plain(_key, value) {
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Uint32Array} */ (value));
  if (typeof value === "bigint") return Number(value);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/**
 * @param {string} profile
 * @returns {Promise<Engine>}
 */
async function start(profile) {
  loaded = await load();
  try {
    return new Engine(profile);
  } catch (error) {
    if (ADAPTER && error instanceof ContractError) throw new AdapterError(`in ${basename(ADAPTER)}, ${error.message}`);
    throw error;
  }
}

let engine;
for (const request of requests()) {
  const { id } = request;
  let text;
  try {
    engine ??= await start(request.profile);
    const fields = await (request.op === "hello" ? engine.hello() : engine.answer(request));
    text = JSON.stringify({ id, ...fields }, plain);
  } catch (error) {
    // An error while loading a module is left uncaught: only then does Node show the line.
    if (error instanceof SyntaxError && !loaded && !hasPlace(error)) throw error;
    text = JSON.stringify({ id, ...explainLack(error, describe(error, id === 0)) });
  }
  writeSync(4, `${text}\n`);
}
process.exit(0);
