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

/** @type {(maker: Function) => string[]} */
function parametersOf(maker) {
  const head = /^function[^(]*\(([^)]*)|\bconstructor\s*\(([^)]*)/.exec(String(maker));
  return (head?.[1] ?? head?.[2] ?? "").split(",", maker.length).map((it) => it.trim());
}

/** What a constructor's parameter is given, going by its name: the size, one of the classes, or a stand-in. @param {string} parameter */
function improvised(parameter) {
  if (/size|dim|width|height|rows|col|^n$/i.test(parameter)) return "4";
  const [name] = entries(submission).find(([key, it]) => /^[A-Z]/.test(parameter) && key.endsWith(parameter) && isOwnFunction(it)) ?? [];
  return name ? `submission.${name}` : "tilecheck.standIn";
}

/** @type {{code: string, name?: string, is_made?: boolean, is_improvised?: boolean, flags?: [string, boolean][], functions: {name: string}[]}[]} */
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
    const given = parametersOf(value).map(improvised).join(", ");
    if (!CONSTRUCTIONS.includes(given)) owners.push({ code: `new ${code}(${given})`, name, is_made: true, is_improvised: true, functions });
  }
}

/** @typedef {{path?: string, form?: string, size?: number, blank?: string, value?: string, fields?: string[]}} Place */

/** Most cells of a new game are blank, and the rest are numbers. @type {(place: Place, values: any[]) => Place[]} */
function withBlank(place, values) {
  const blank = values.find((it) => 2 * values.filter((other) => other === it).length > values.length);
  if (isObject(blank) || typeof blank === "function" || !values.every((it) => typeof it === "number" || it === blank)) return [];
  return [{ ...place, blank: typeof blank === "number" && blank >= 0 ? undefined : JSON.stringify(blank) }];
}

/** @type {(path: string, value: any, depth: number) => Place[]} */
function placesIn(path, value, depth) {
  if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) return [{ path }];
  if (isObject(value) && depth < 2) return entries(value).flatMap(([key, it]) => placesIn(path ? `${path}.${key}` : key, it, depth + 1));
  if (!Array.isArray(value)) return [];
  const cells = value.flat();
  const place = { path, form: Array.isArray(value[0]) ? "rows" : "flat", size: Math.sqrt(cells.length) };
  if (!Number.isInteger(place.size) || place.size > 20) return [];
  const tiles = cells.filter(isObject);
  if (tiles.length === 0) return withBlank(place, cells);
  const fields = entries(tiles[0]).flatMap(([name, it]) => (typeof it === "number" || it === null ? [name] : []));
  if (tiles.length < cells.length) return fields.map((name) => ({ ...place, value: name, fields }));
  return fields.flatMap((name) => withBlank({ ...place, value: name }, tiles.map((it) => it[name])));
}

/** @type {(number: string, setUp: string) => any} */
function newGame(number, setUp) {
  const { code, flags, functions } = owners[Number(number)];
  const game = Object.assign(run(code), Object.fromEntries(flags ?? []));
  if (setUp) game[functions[Number(setUp)].name]();
  return game;
}

/** @type {Record<string, {place: Place, tiles?: InstanceType<typeof tilecheck.Tiles>}[]>} */
const seen = {};

/** Each place, with its first tiles if they are objects. @param {string} number @param {string} setUp */
function look(number, setUp) {
  const game = newGame(number, setUp);
  /** @type {Place[]} */
  const places = [{ form: "rows" }, { form: "flat" }, { blank: "null" }, ...placesIn("", game, 0)];
  seen[`${number},${setUp}`] = places.map((place) => ({ place, tiles: place.value ? new tilecheck.Tiles(run(`game.${place.path}`, game)) : undefined }));
  return places;
}

/** @type {(rows: number[][], words: string[]) => Promise<unknown>} */
async function attempt(rows, [number, setUp, where, row, column, callee, ...words]) {
  // The process may have been replaced since it was asked to look.
  if (!seen[`${number},${setUp}`]) look(number, setUp);
  const { place, tiles } = seen[`${number},${setUp}`][Number(where)];
  const game = newGame(number, setUp);
  const blank = JSON.parse(place.blank ?? "0");
  const filled = rows.map((cells) => cells.map((cell) => cell || blank));
  const numbers = place.form === "flat" ? filled.flat() : filled;
  if (tiles) tiles.fields = [place.value ?? "", row, column].filter(Boolean);
  const board = tiles?.madeOf(numbers) ?? numbers;
  const held = place.path ? `game.${place.path}` : "board";
  run(place.size ? `${held}.splice(0, Infinity, ...board)` : `${held} = board`, game, board);
  const codes = words.map((it) => ({ b: "board", n: it.slice(1), w: JSON.stringify(it.slice(1)) })[it[0]] ?? constants[Number(it.slice(1))].code);
  const result = await game[owners[Number(number)].functions[Number(callee)].name](...codes.map((it) => run(it, game, board)));
  if (tiles) return [null, tiles.numbers(run(held, game))];
  const isData = Array.isArray(result) || result?.constructor === Object;
  return [isData || typeof result !== "object" ? result : null, run(held, game, board)];
}

/** @param {number[][]} board @param {string} request */
export async function explore(board, request) {
  const [verb, ...words] = request.split(",");
  if (verb === "list") {
    process.stdout.write = () => true;
    return { owners, constants };
  }
  try {
    return verb === "look" ? look(words[0], words[1]) : await attempt(board, words);
  } catch {
    return null;
  }
}
