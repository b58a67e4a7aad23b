// Module hooks, which an older Node runs on a thread of their own, and the changes to a source that they share.

import { existsSync, readFileSync } from "node:fs";

export const MODULE_SYNTAX = /^\s*(export\s*[{*]|export\s+\w|import\s*[{*"']|import\s+\w)/m;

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

/**
 * Code that is written for a bundler leaves out extensions.
 * @param {string} specifier
 * @param {{parentURL?: string}} context
 * @param {(specifier: string, context: object) => unknown} next
 */
export function resolve(specifier, context, next) {
  const isRelative = openedUrl && specifier.startsWith(".") && context.parentURL?.startsWith("file:");
  const whole = [`${specifier}.js`, `${specifier}.ts`].find((it) => isRelative && existsSync(new URL(it, context.parentURL)));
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
    return { format: url.endsWith(".ts") ? "module-typescript" : "module", source: opened(readFileSync(new URL(url), "utf8")), shortCircuit: true };
  }
  const isModule = /^file:.*\.js$/.test(url) && MODULE_SYNTAX.test(readFileSync(new URL(url), "utf8"));
  return next(url, isModule ? { ...context, format: "module" } : context);
}
