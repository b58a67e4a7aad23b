// Lists and calls what a JavaScript file exports. docs/runners.md says what passes to and fro.
// Requests arrive on descriptor 3 and replies leave on 4, so the file may print what it likes.
// The arguments are the file, its submission's folder, and any adapter.

import { readSync, writeSync } from "node:fs";
import { describe, hasPlace } from "./tilecheck_failures.mjs";
import { explainLack, isStudentsDeclaration, load, notes } from "./tilecheck_loading.mjs";

/** @typedef {Record<string, any>} Message */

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

/** @type {Map<string, any>} For each name that the submission or the adapter exports, what holds it. */
const owners = new Map();
/** @type {any} */
let game;

/**
 * Its own and its class's, but not those that every object or function has.
 * @param {any} value
 * @returns {string[]}
 */
function namesIn(value) {
  if (Object(value) !== value || value === Object.prototype || value === Function.prototype) return [];
  const own = Object.getOwnPropertyNames(value).filter((name) => !["caller", "arguments", "constructor"].includes(name));
  return [...own, ...namesIn(Object.getPrototypeOf(value))];
}

/**
 * A function's `length` counts its parameters up to the first default. Its text has their names.
 * @param {string} name
 * @param {Function} value
 */
function listed(name, value) {
  const text = Function.prototype.toString.call(value);
  const list = text.split(/=>|[){]/, 1)[0].split("(").pop() ?? "";
  const optional = /=|\.\.\./.test(list) || /\barguments\b|\[native code\]/.test(text) ? 2 : 0;
  const names = list.split(",", value.length);
  const parameters = Array.from({ length: value.length + optional }, (_, at) => ({ named: names[at]?.trim() ?? "" }));
  return { key: name, name, parameters, optional };
}

/** @returns {Promise<Message>} */
async function listing() {
  /** @type {any} */
  const loaded = await load();
  for (const owner of [loaded, loaded.default]) {
    for (const name of namesIn(owner)) owners.set(name, owner);
  }
  const only = loaded.default;
  if (typeof only === "function" && !owners.has(only.name)) owners.set(only.name, { [only.name]: only });
  const functions = [];
  for (const [name, owner] of owners) {
    const value = owner[name];
    const isFunction = typeof value === "function" && !Function.prototype.toString.call(value).startsWith("class");
    if (isFunction) functions.push(listed(name, value));
  }
  let declared = owners.get("TILECHECK")?.TILECHECK;
  if (isStudentsDeclaration(declared)) declared = null;
  if (typeof declared?.game === "function") declared = { ...declared, game: true };
  return { functions, declared, notes: notes() };
}

/** @param {string} name */
function memberListed(name) {
  try {
    const value = game?.[name];
    if (value === undefined) return null;
    if (typeof value === "function") return listed(name, value);
  } catch {
    // A getter that throws is there all the same.
  }
  return { key: name, name, is_value: true };
}

/**
 * An instance of a class as its properties, getters too.
 * @param {any} result
 */
function withFields(result) {
  if (typeof result !== "object" || !result || Array.isArray(result) || result.constructor === Object) return result;
  const fields = namesIn(result).map((name) => [name, result[name]]);
  return Object.fromEntries([["#type", result.constructor?.name], ...fields]);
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
 * `plain` is slow, so it is used only if the text shows that it may be needed.
 * @param {unknown} value
 */
function encode(value) {
  try {
    const text = JSON.stringify(value ?? null);
    if (value === undefined || value === null || (text && !/null|\{"0"|\{\}/.test(text))) return text;
  } catch {
    // It has a big integer, or holds itself.
  }
  return JSON.stringify(value, plain) ?? "null";
}

/**
 * The values are encoded at once, since a game goes on changing its board.
 * @param {string} action
 * @param {unknown} board
 * @returns {Promise<string>}
 */
async function perform(action, board) {
  const [verb, name, ...words] = action.split(" ");
  let result;
  if (verb === "call") {
    result = withFields(await owners.get(name)[name](...words.map((word) => (word === "board" ? board : word))));
  } else if (verb === "member") {
    const value = game[name];
    result = await (typeof value === "function" ? value.apply(game, words) : value);
  } else if (verb === "has") {
    result = memberListed(name);
  } else {
    // A class needs `new`, and an arrow function refuses it.
    const declared = owners.get("TILECHECK").TILECHECK;
    game = await (declared.game.prototype ? new declared.game(board) : declared.game(board));
  }
  const given = words.includes("board") ? board : null;
  try {
    return `[${encode(result)},${encode(given)}]`;
  } catch {
    return JSON.stringify([{ "#type": "structure that holds itself" }, given], plain);
  }
}

for (const { id, do: actions, board } of requests()) {
  let text;
  try {
    if (id === 0) {
      text = JSON.stringify({ id, ...(await listing()) }, plain);
    } else {
      const values = [];
      for (const action of actions.split(";").slice(0, -1)) values.push(await perform(action, board));
      text = `{"id":${id},"values":[${values}]}`;
    }
  } catch (error) {
    // An error while loading a module is left uncaught: only then does Node show the line.
    if (error instanceof SyntaxError && id === 0 && !hasPlace(error)) throw error;
    text = JSON.stringify({ id, ...explainLack(error, describe(error, id === 0)) });
  }
  writeSync(4, `${text}\n`);
}
process.exit(0);
