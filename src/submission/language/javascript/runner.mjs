// Speaks the tilecheck protocol for a JavaScript file of plain functions, CommonJS or ES module.
// Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.

import { readSync, writeSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @typedef {Record<string, any>} Message */

/** @type {Record<string, string>} */
const MOVES = { exam: "move_0x800", classic: "move" };
const OPTIONAL = ["spawn", "has_moves_left", "is_full", "won"];

/** The file does not keep to the contract. A stack would not help. */
class ContractError extends Error {}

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

// An error while loading is left uncaught: only then does Node show the line that caused it.
const path = process.argv.splice(2)[0];
const loaded = await import(pathToFileURL(path).href);

/**
 * An export, under its name in the contract or in camel case.
 * @param {string} name
 * @returns {any}
 */
function exported(name) {
  const camel = name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
  for (const owner of [loaded.default ?? {}, loaded]) {
    const found = owner[name] ?? owner[camel];
    if (found !== undefined) return typeof found === "function" ? found.bind(owner) : found;
  }
  return undefined;
}

/**
 * @param {string} profile
 * @returns {Message}
 */
function greet(profile) {
  const defines = (/** @type {string} */ name) => typeof exported(name) === "function";
  if (!defines(MOVES[profile])) {
    const other = Object.keys(MOVES).find((key) => defines(MOVES[key]));
    const meant = other ? `; it has \`${MOVES[other]}\`, so you probably meant --profile ${other}` : "";
    const advice = `define and export \`${MOVES[profile]}(board, direction)\`${meant}`;
    throw new ContractError(`the ${profile} profile needs a function that is missing: ${advice}`);
  }
  const { sizes, max_tile, spawns_on_move, ...unknown } = exported("TILECHECK") ?? {};
  if (Object.keys(unknown).length > 0) {
    throw new ContractError(`TILECHECK takes sizes, max_tile and spawns_on_move, not ${Object.keys(unknown)}`);
  }
  if (sizes && !Array.isArray(sizes)) throw new ContractError("TILECHECK.sizes is an array, such as [4]");
  const abilities = [...OPTIONAL.filter(defines), ...(spawns_on_move ? ["spawns_on_move"] : [])];
  return { protocol: 1, abilities, sizes, max_tile };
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
 * The stack, without the frames of this runner and of Node itself.
 * @param {unknown} error
 * @returns {Message}
 */
function describe(error) {
  if (error instanceof ContractError) return { error: error.message, breaks_contract: true };
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  return { error: lines.filter((line) => !line.includes(import.meta.url) && !/[ (]node:/.test(line)).join("\n") };
}

/** @type {Record<string, Function>} */
const functions = Object.fromEntries(OPTIONAL.map((name) => [name, exported(name)]));
for (const { id, op, profile, board, direction } of requests()) {
  let text;
  try {
    if (op === "hello") {
      functions.move = exported(MOVES[profile]);
      text = JSON.stringify({ id, ...greet(profile) });
    } else {
      const result = op === "move" ? functions.move(board, direction) : functions[op](board);
      text = JSON.stringify({ id, ...reply(op, board, await result) }, plain);
    }
  } catch (error) {
    text = JSON.stringify({ id, ...describe(error) });
  }
  writeSync(4, `${text}\n`);
}
process.exit(0);
