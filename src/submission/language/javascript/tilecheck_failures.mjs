// Says where in the student's own files an exception was thrown.

import { readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{path: string, line: number, text: string}} Frame */

const given = process.argv.splice(2);
// Node knows a module by its real path.
export const MAIN = realpathSync(given[0]);
export const ROOT = realpathSync(given[1]);
/** @type {string | undefined} */
export const ADAPTER = given[2];
const RUNNER_FOLDER = dirname(fileURLToPath(import.meta.url));

const FRAMES_SHOWN = 3;
/** A frame of a stack, or the line with which Node heads a syntax error. */
const FRAME = /^(?:\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*):(\d+):\d+\)?|((?:file:\/\/)?\/.*):(\d+))$/;

// Enough to tell the call that filled the stack from the one that found it full.
Error.stackTraceLimit = 30;

/** The adapter is at fault, whatever the submission is like. */
export class AdapterError extends Error {}

/** The submission does not have what the adapter asked it for. */
export class Lacking extends Error {}

/**
 * Libraries, the adapter and this runner may all lie below the submission's folder.
 * @param {string} path
 */
function isStudents(path) {
  if (path === MAIN) return true;
  const isOurs = path === ADAPTER || dirname(path) === RUNNER_FOLDER;
  return !isOurs && path.startsWith(join(ROOT, "/")) && !path.slice(ROOT.length).includes("/node_modules/");
}

/** @param {string} path */
function nameOf(path) {
  return path.startsWith(join(ROOT, "/")) && isStudents(path) ? relative(ROOT, path) : basename(path);
}

/**
 * The deepest first.
 * @param {unknown} error
 * @returns {Frame[]}
 */
function framesOf(error) {
  const frames = [];
  for (const text of error instanceof Error ? String(error.stack).split("\n") : []) {
    const found = FRAME.exec(text);
    if (!found) continue;
    const written = found[1] ?? found[3];
    const path = written.startsWith("file:") ? fileURLToPath(written) : written;
    const shown = found[1] ? text.trim().replace(written, () => nameOf(path)) : `at ${nameOf(path)}:${found[4]}`;
    frames.push({ path, line: Number(found[2] ?? found[4]), text: shown });
  }
  return frames;
}

/** @param {unknown} error */
export function studentFrames(error) {
  return framesOf(error).filter((frame) => isStudents(frame.path));
}

/** @param {unknown} error */
export function hasPlace(error) {
  return framesOf(error).some((frame) => isStudents(frame.path) || frame.path === ADAPTER);
}

/** @param {Frame} frame */
function sourceOf(frame) {
  try {
    return readFileSync(frame.path, "utf8").split("\n")[frame.line - 1].trim().slice(0, 200);
  } catch {
    return null;
  }
}

/**
 * The student's deepest line, with its source.
 * @param {unknown} error
 */
export function whereabouts(error) {
  const [frame] = studentFrames(error);
  return frame ? `${nameOf(frame.path)}:${frame.line} (\`${sourceOf(frame)}\`)` : basename(MAIN);
}

/**
 * Whether the adapter asked the submission, or one of its objects, for what it does not have.
 * @param {unknown} error
 */
export function isLacking(error) {
  if (error instanceof Lacking) return true;
  const isNoFunction = error instanceof TypeError && /is not a (function|constructor)$/.test(error.message);
  return isNoFunction && ADAPTER !== undefined && studentFrames(error).length === 0;
}

/**
 * Of the frames that fill most of a full stack, the first in the source.
 * @param {Frame[]} frames
 */
function recursing(frames) {
  const counts = frames.map((frame) => frames.filter((other) => other.text === frame.text).length);
  const often = frames.filter((_, at) => 2 * counts[at] > Math.max(...counts));
  return often.sort((a, b) => a.line - b.line).slice(0, 1);
}

/**
 * @param {unknown} error
 * @param {boolean} isLoading
 * @returns {Record<string, any>}
 */
export function describe(error, isLoading) {
  if (error instanceof AdapterError) return { error: error.message, blames_adapter: true };
  if (error instanceof Error && isLacking(error)) {
    return { error: `${basename(MAIN)} lacks what the adapter calls: ${error.message}`, lacks_a_part: true };
  }
  let own = studentFrames(error);
  if (error instanceof RangeError && error.message.includes("call stack")) own = recursing(own);
  const frames = own.length > 0 ? own : framesOf(error).filter((frame) => frame.path === ADAPTER);
  const summary = String(error).split("\nRequire stack:")[0].replaceAll(join(ROOT, "/"), "");
  const lines = [summary];
  for (const frame of frames.slice(0, FRAMES_SHOWN)) {
    lines.push(frame.text);
    if (isLoading || own.length === 0) lines.push(`    ${sourceOf(frame) ?? ""}`);
  }
  const [deepest] = own;
  const location = deepest && { file: nameOf(deepest.path), line: deepest.line, source: sourceOf(deepest) };
  // No submission could mend a name that the adapter has not defined.
  const blames_adapter = error instanceof ReferenceError && own.length === 0 && frames.length > 0;
  return { error: lines.join("\n"), location, blames_adapter };
}
