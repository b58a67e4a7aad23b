// Lists what a file has, and makes any call of it. docs/runners.md says what passes to and fro.

const CONSTRUCTIONS = ["", "4", "4, 4"];
/** @type {(code: string, game?: unknown, board?: unknown) => any} */
const run = (code, game, board) => new Function("game", "board", `return ${code}`)(game, board);
/** @type {(value: any) => boolean} Stand-ins are functions. */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value) && value !== globalThis;
/** @type {(value: any) => boolean} */
const isOwnFunction = (value) => typeof value === "function" && !Function.prototype.toString.call(value).includes("[native code]");
/** @type {(holder: any) => [string, any][]} Getters are not run. */
const entries = (holder) => Object.entries(Object.getOwnPropertyDescriptors(holder)).filter(([name]) => /^[\p{L}_$][\p{L}\d_$]*$/u.test(name)).map(([name, it]) => [name, it.value]);

/** @param {any} holder @returns {{name: string, types: string[]}[]} */
function functionsOf(holder) {
  if (!holder || holder === Object.prototype || holder === Function.prototype) return [];
  const own = entries(holder).filter(([name, it]) => isOwnFunction(it) && name !== "constructor" && name !== "default");
  return [...own.map(([name, it]) => ({ name, types: Array(it.length).fill("") })), ...functionsOf(Object.getPrototypeOf(holder))];
}

/** @param {any} holder @returns {[string, boolean][]} Those that can be set. */
function flagsOf(holder) {
  return entries(holder).filter(([name, value]) => {
    try {
      return typeof value === "boolean" && Reflect.set(holder, name, value);
    } catch {
      return false;
    }
  });
}

/** @type {{code: string, name?: string, is_made?: boolean, flags?: [string, boolean][], functions: {name: string}[]}[]} */
const owners = [{ code: "submission", flags: flagsOf(submission), functions: functionsOf(submission) }];
/** @type {{code: string, group: string}[]} */
const constants = [];
for (const [name, value] of entries(submission)) {
  const code = `submission.${name}`;
  if (["number", "string"].includes(typeof value)) constants.push({ code, group: "" });
  if (!isObject(value) && !isOwnFunction(value)) continue;
  const members = entries(value).filter(([key, it]) => typeof it !== "function" && Object.propertyIsEnumerable.call(value, key));
  constants.push(...members.map(([key]) => ({ code: `${code}.${key}`, group: name })));
  owners.push({ code, name, flags: flagsOf(value), functions: functionsOf(value) });
  if (isOwnFunction(value) && value.prototype && (/^[A-Z]/.test(name) || functionsOf(value.prototype).length > 0)) {
    // A constructor may give its methods to each object.
    const assigned = [...String(value).matchAll(/\bthis\.(\w+) = (?:function\s*\w*)?\(([^)]*)\)/g)];
    const own = assigned.map(([, key, list]) => ({ name: key, types: list.split(",").filter(Boolean).fill("") }));
    const functions = [...functionsOf(value.prototype), ...own];
    owners.push(...CONSTRUCTIONS.map((given) => ({ code: `new ${code}(${given})`, name, is_made: true, functions })));
  }
}

/** @typedef {{path: string, form?: string, size?: number, blank?: string}} Place */

/** @type {(path: string, value: any, depth: number) => Place[]} */
function placesIn(path, value, depth) {
  if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) return [{ path }];
  if (isObject(value) && depth < 2) return entries(value).flatMap(([key, it]) => placesIn(path ? `${path}.${key}` : key, it, depth + 1));
  if (!Array.isArray(value)) return [];
  const cells = value.flat();
  const size = Math.sqrt(cells.length);
  if (!Number.isInteger(size) || !cells.every((it) => typeof it === "number" || it === null || it === "")) return [];
  const blank = cells.find((it) => it === null || it === "");
  return [{ path, form: Array.isArray(value[0]) ? "rows" : "flat", size, blank: JSON.stringify(blank) }];
}

/** @type {Place[][]} */
const places = [];

/** @type {(rows: number[][], number: number, words: string[]) => Promise<unknown>} */
async function attempt(rows, number, [where, form, callee, ...words]) {
  const { code, flags, functions } = owners[number];
  const game = run(code);
  Object.assign(game, Object.fromEntries(flags ?? []));
  const held = (places[number] ??= placesIn("", game, 0))[Number(where)];
  const filled = rows.map((row) => row.map((cell) => cell || run(held?.blank ?? "0")));
  const board = form === "flat" ? filled.flat() : filled;
  if (held) run(held.size ? `game.${held.path}.splice(0, Infinity, ...board)` : `game.${held.path} = board`, game, board);
  const codes = words.map((it) => ({ b: "board", n: it.slice(1), w: JSON.stringify(it.slice(1)) })[it[0]] ?? constants[Number(it.slice(1))].code);
  const result = await game[functions[Number(callee)].name](...codes.map((it) => run(it, game, board)));
  const isData = Array.isArray(result) || result?.constructor === Object;
  return [isData || typeof result !== "object" ? result : null, held ? run(`game.${held.path}`, game) : board];
}

/** @param {number[][]} board @param {string} request */
export async function explore(board, request) {
  const [verb, number, ...words] = request.split(",");
  if (verb === "list") {
    process.stdout.write = () => true;
    return { owners, constants, forms: ["rows", "flat"] };
  }
  try {
    if (verb === "look") return (places[Number(number)] ??= placesIn("", run(owners[Number(number)].code), 0));
    return await attempt(board, Number(number), words);
  } catch {
    return null;
  }
}
