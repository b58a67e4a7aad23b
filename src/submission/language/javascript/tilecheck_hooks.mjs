// Module hooks, which an older Node runs on a thread of their own, and the changes to a source that they share.

import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";

export const MODULE_SYNTAX = /^\s*(export\s*[{*]|export\s+\w|import\s*[{*"']|import\s+\w)/m;

/** A move may well be made of these, or of the project's own files, so nothing stands in for them. */
const COMPUTING = /^([./#]|[@~]\/|file:|data:)|lodash|underscore|ramda|immer|immutable|equal|clone|random|math/;
const ASSET = /\.(s?css|less|svg|png|jpe?g|gif|mp3|wav)$/;

/** @type {string | undefined} The submission, if an adapter is to reach into it. */
let openedUrl;

/**
 * Lets an adapter reach what a file does not export, and its private members: `#board` becomes
 * `$board`. Each line stays where it is.
 * @param {string} source
 */
export function opened(source) {
  const privates = new Set(Array.from(source.matchAll(/\bthis\.(#\w+)/g), (found) => found[1]));
  const text = source.replace(/^#!/, "//").replace(/#\w+/g, (name) => (privates.has(name) ? `$${name.slice(1)}` : name));
  const isStrict = /^\s*(["'])use strict\1/.test(text.replace(/\/\/.*|\/\*[^]*?\*\//g, ""));
  return `${isStrict ? '"use strict";' : ""}globalThis.tilecheckScope = (...$) => eval($[0]);${text}`;
}

/** @param {string | undefined} url */
export function initialize(url) {
  openedUrl = url;
}

/** @param {string} specifier */
export function mayBeStoodInFor(specifier) {
  return !COMPUTING.test(specifier);
}

/** @param {string} specifier @param {string} parent */
function isInstalled(specifier, parent) {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return isBuiltin(specifier) || createRequire(parent).resolve.paths(name)?.some((folder) => existsSync(`${folder}/${name}`));
}

/** A module that has every name that its parent imports. @param {string} specifier @param {string} parent */
function standInModule(specifier, parent) {
  const lists = readFileSync(new URL(parent), "utf8").match(/\bimport\b[^;"']*\}/g) ?? [];
  const names = [...new Set(["default", ...(lists.join().match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [])])];
  const source = `const it = tilecheck.standInFor(${JSON.stringify(specifier)}); export { ${names.map((name) => `it as ${name}`)} };`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/**
 * Code that is written for a bundler leaves out extensions, and imports its styles and its window library.
 * @param {string} specifier
 * @param {{parentURL?: string}} context
 * @param {(specifier: string, context: object) => unknown} next
 */
export function resolve(specifier, context, next) {
  const parent = context.parentURL;
  if (!openedUrl || !parent?.startsWith("file:") || parent.includes("/node_modules/")) return next(specifier, context);
  if (ASSET.test(specifier) || (mayBeStoodInFor(specifier) && !isInstalled(specifier, parent))) {
    return { url: standInModule(specifier, parent), shortCircuit: true };
  }
  const endings = specifier.startsWith(".") ? [".js", ".ts", "/index.js", "/index.ts"] : [];
  const whole = endings.map((it) => specifier + it).find((it) => existsSync(new URL(it, parent)));
  return next(whole ?? specifier, context);
}

/**
 * Before 20.19, Node takes a .js file for CommonJS unless a package.json says otherwise.
 * @param {string} url
 * @param {object} context
 * @param {(url: string, context: object) => unknown} next
 */
export function load(url, context, next) {
  if (url === openedUrl) {
    return { format: /\.ts$/i.test(url) ? "module-typescript" : "module", source: opened(readFileSync(new URL(url), "utf8")), shortCircuit: true };
  }
  const isModule = /^file:.*\.js$/.test(url) && MODULE_SYNTAX.test(readFileSync(new URL(url), "utf8"));
  return next(url, isModule ? { ...context, format: "module" } : context);
}
