// Loads the submission, even a browser's script that exports nothing, and then its adapter.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import modules from "node:module";
import { basename, dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import * as failures from "./tilecheck_failures.mjs";
import * as hooks from "./tilecheck_hooks.mjs";
import { firstUse, installBrowser, standIn } from "./tilecheck_stand_ins.mjs";
import { Tiles } from "./tilecheck_tiles.mjs";

const { ADAPTER, MAIN, AdapterError, Lacking } = failures;
const { MODULE_SYNTAX, opened } = hooks;
const LOADING_MILLISECONDS = 10_000;
const INPUT_PACKAGES = ["prompt-sync", "readline-sync"];
const WORD = /[\p{L}_$][\p{L}\d_$]*/gu;
const OWN_REQUIRE = /\brequire\(["'](\.[^"']+)["']\)/g;
const SCRIPT = /<script[^>]*\bsrc=["']?([^"'\s>?]+)/gi;
const LIBRARY = /(jquery|hammer|bootstrap|polyfill)[^/]*$|\.min\.js$/i;
const NOT_DECLARED = ["this", "true", "false", "null", "debugger", "arguments", "module", "exports", "require", "$"];
const NAMES_SHOWN = 12;

/** @type {any} */
const globals = globalThis;
/** @type {string | undefined} Where and why the loading was cut short, if it was. */
let stopped;
/** @type {Map<string, unknown>} What the submission exports. */
const members = new Map();
/** @type {Set<string>} The submission's top-level names, which are looked up anew each time. */
const declared = new Set();

/** @type {Map<string, unknown>} The ES modules that the submission requires, by the name that it uses. */
const imported = new Map();

/** @type {Set<string>} The packages that are not installed, and are stood in for. */
const lacking = new Set();

/** Ends the loading of a file that has begun to play. */
class Stop extends Error {}

/** @param {string} path */
function isModule(path) {
  return /\.(mjs|ts)$/i.test(path) || (/\.js$/i.test(path) && MODULE_SYNTAX.test(readFileSync(path, "utf8")));
}

/**
 * A bundler lets a script require an ES module. Node would load that without the hooks, if at all.
 * @param {string} source
 * @returns {Map<string, string>} The path for each such name.
 */
function requiredModules(source) {
  const paths = new Map();
  for (const [, name] of source.matchAll(OWN_REQUIRE)) {
    try {
      const path = modules.createRequire(MAIN).resolve(name);
      if (isModule(path)) paths.set(name, path);
    } catch {
      // If that line is ever run, it reports the missing file itself.
    }
  }
  return paths;
}

/** @param {string} [openedUrl] */
function registerHooks(openedUrl) {
  // From Node 24, the thread that `register` starts would take half a GiB.
  if ("registerHooks" in modules && typeof modules.registerHooks === "function") {
    hooks.initialize(openedUrl);
    modules.registerHooks({ resolve: hooks.resolve, load: hooks.load });
  } else {
    modules.register?.("./tilecheck_hooks.mjs", { parentURL: import.meta.url, data: openedUrl });
  }
}

/** @returns {Promise<unknown>} What offers the contract's functions. */
export async function load() {
  if (!ADAPTER) {
    // Node's `import` knows no extension in capitals.
    if (!/\.[a-z]+$/.test(MAIN)) {
      if (!isModule(MAIN)) return { default: modules.createRequire(MAIN)(MAIN) };
      registerHooks(pathToFileURL(MAIN).href);
    }
    const detectsModules = "require_module" in process.features && process.features.require_module;
    if (!detectsModules && MAIN.endsWith(".js") && isModule(MAIN)) registerHooks();
    return import(pathToFileURL(MAIN).href);
  }
  const source = readFileSync(MAIN, "utf8");
  const required = requiredModules(source);
  if (isModule(MAIN) || required.size > 0 || (ADAPTER.endsWith(".js") && isModule(ADAPTER))) {
    registerHooks(pathToFileURL(MAIN).href);
  }
  await loadSubmission(source, required);
  try {
    if (isModule(ADAPTER)) return await import(pathToFileURL(ADAPTER).href);
    const module = { exports: {} };
    compile(ADAPTER, readFileSync(ADAPTER, "utf8"), module)();
    return { default: module.exports };
  } catch (error) {
    if (failures.isLacking(error) || failures.studentFrames(error).length > 0) throw error;
    throw new AdapterError(`${basename(ADAPTER)} cannot be loaded:\n${failures.describe(error, true).error}`);
  }
}

/** @param {string} name A package that is not installed. */
function standInFor(name) {
  lacking.add(name);
  return standIn;
}

/** @param {string} deed */
function stopper(deed) {
  return () => {
    const stop = new Stop(deed);
    stopped ??= `${failures.whereabouts(stop)} ${deed} as the file is loaded`;
    throw stop;
  };
}

/**
 * A script as CommonJS, whatever a package.json says.
 * @param {string} filename
 * @param {string} source
 * @param {{exports: unknown}} module
 */
function compile(filename, source, module) {
  const real = modules.createRequire(filename);
  const input = stopper("reads input");
  const asker = new Proxy(() => input, { get: () => input });
  /** @param {string} name */
  function find(name) {
    try {
      return INPUT_PACKAGES.includes(name) ? asker : (imported.get(name) ?? real(name));
    } catch (/** @type {any} */ error) {
      if (error?.code !== "MODULE_NOT_FOUND" || !hooks.mayBeStoodInFor(name) || filename !== MAIN) throw error;
      return standInFor(name);
    }
  }
  const require = Object.assign(find, real);
  const script = vm.compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], { filename });
  return () => script.call(module.exports, module.exports, require, module, filename, dirname(filename));
}

/** @returns {string[]} If a page near the submission loads it beside other scripts: all of those, in order. */
function scriptsOfItsPage() {
  for (let folder = dirname(MAIN); folder.startsWith(failures.ROOT); folder = dirname(folder)) {
    for (const page of readdirSync(folder).filter((name) => name.endsWith(".html"))) {
      const names = [...readFileSync(join(folder, page), "utf8").replace(/<!--[^]*?-->/g, "").matchAll(SCRIPT)];
      const paths = names.map(([, name]) => join(folder, name)).filter((path) => existsSync(path) && !LIBRARY.test(path));
      if (paths.length > 1 && paths.includes(MAIN) && !paths.some(isModule)) return paths;
    }
    if (folder === dirname(folder)) break;
  }
  return [];
}

/** They share their top-level names. As in a browser, one that fails does not stop the next. @param {string[]} paths */
function runTogether(paths) {
  for (const filename of paths) {
    try {
      vm.runInThisContext(opened(readFileSync(filename, "utf8")), { filename, timeout: LOADING_MILLISECONDS });
    } catch (error) {
      if (filename === MAIN && error instanceof SyntaxError) throw error;
      stopped ??= `${failures.whereabouts(error)} fails as the page is loaded (${String(error).slice(0, 200)})`;
    }
  }
}

/**
 * @param {string} source
 * @param {Map<string, string>} required
 */
async function loadSubmission(source, required) {
  const scripts = /\brequire\(/.test(source) ? [] : scriptsOfItsPage();
  const text = [source, ...scripts.map((path) => readFileSync(path, "utf8"))].join("\n");
  installBrowser();
  globals.tilecheck = { Tiles, standIn, standInFor };
  globals.prompt = stopper("reads input");
  // At the end of the real input, a game that reads it would exit.
  Object.defineProperty(process, "stdin", { value: new PassThrough() });
  const builtIn = new Map(Object.getOwnPropertyNames(globals).map((name) => [name, text.includes(name) && globals[name]]));
  const module = { exports: {} };
  let namespace = {};
  const exit = process.exit;
  process.exit = stopper("exits");
  try {
    if (isModule(MAIN)) {
      // A bundler allows `import` and `module.exports` in one file.
      globals.module = module;
      globals.require = modules.createRequire(MAIN);
      namespace = await import(pathToFileURL(MAIN).href);
    } else if (scripts.length > 0) {
      runTogether(scripts);
    } else {
      for (const [name, path] of required) imported.set(name, await import(pathToFileURL(path).href));
      const run = compile(MAIN, opened(source), module);
      vm.runInNewContext("run()", { run }, { timeout: LOADING_MILLISECONDS });
    }
  } catch (/** @type {any} */ error) {
    if (error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") stopped ??= `${basename(MAIN)} runs on and on as it is loaded`;
    // A stand-in may be the cause.
    if (firstUse) stopped ??= `${failures.whereabouts(error)} fails as the file is loaded (${String(error).slice(0, 200)})`;
    if (!stopped) throw error;
  } finally {
    process.exit = exit;
  }
  collectMembers(text, [module.exports, namespace], builtIn);
  globals.Lacking = Lacking;
  globals.submission = new Proxy({}, SUBMISSION);
}

/**
 * @param {string} source
 * @param {any[]} exported
 * @param {Map<string, unknown>} builtIn the globals as they were before
 */
function collectMembers(source, exported, builtIn) {
  for (const name of new Set(source.match(WORD))) {
    try {
      const value = globals.tilecheckScope(name);
      const isBuiltIn = builtIn.has(name) && Object.is(builtIn.get(name), value);
      if (!isBuiltIn && !(name in Object.prototype) && !NOT_DECLARED.includes(name)) declared.add(name);
    } catch {
      // It is a keyword or a local name, or loading stopped before it was declared.
    }
  }
  for (const value of [...exported, exported[1].default]) {
    if (typeof value === "function") members.set(value.name, value).set("default", value);
    for (const [name, member] of Object.entries(value ?? {})) members.set(name, member);
  }
}

/** @param {string} name */
function valueOf(name) {
  return members.has(name) ? members.get(name) : globals.tilecheckScope(name);
}

function names() {
  return [...new Set([...declared, ...members.keys()])];
}

/** @type {ProxyHandler<object>} The global `submission`. */
const SUBMISSION = {
  has: (_, name) => typeof name === "string" && (members.has(name) || declared.has(name)),
  ownKeys: names,
  getOwnPropertyDescriptor: (_, name) => ({ value: valueOf(String(name)), enumerable: true, configurable: true, writable: true }),
  get(_, name) {
    if (typeof name === "symbol" || name === "then") return undefined;
    if (members.has(name) || declared.has(name)) return valueOf(name);
    const functions = names().filter((it) => it !== "default" && typeof valueOf(it) === "function");
    const found = functions.slice(0, NAMES_SHOWN).join(", ") || "no function or class";
    throw new Lacking(`there is no \`${name}\`; it defines ${found}`);
  },
  set(_, name, value) {
    if (!declared.has(String(name))) throw new Lacking(`there is no variable \`${String(name)}\``);
    members.delete(String(name));
    globals.tilecheckScope(`${String(name)} = $[1]`, value);
    return true;
  },
};

/**
 * Whether an adapter only passes on the submission's own TILECHECK.
 * @param {unknown} declaration
 */
export function isStudentsDeclaration(declaration) {
  return names().includes("TILECHECK") && declaration === valueOf("TILECHECK");
}

/** @returns {string[]} What the reader of the report should know. */
export function notes() {
  const all = [];
  if (firstUse) all.push(`${failures.whereabouts(firstUse)} uses the page, which is replaced by a stand-in that does nothing`);
  for (const name of lacking) all.push(`${name} is not installed, and is replaced by a stand-in that does nothing`);
  if (stopped) all.push(`${stopped}, so only what was defined by then is graded`);
  return all;
}

/**
 * Where loading was cut short, that is why something is missing.
 * @param {unknown} error
 * @param {Record<string, any>} reply
 */
export function explainLack(error, reply) {
  if (!stopped || !(reply.lacks_a_part || error instanceof ReferenceError)) return reply;
  return { ...reply, error: `${reply.error}\n${stopped}, so nothing after that was defined`, lacks_a_part: true };
}
