// Stand-ins for a browser, so that code which draws the game as it moves can still be asked to move.

const PAGE = ["document", "navigator", "location", "screen", "$", "jQuery", "Audio", "Image", "Hammer", "CustomEvent"];
const FUNCTIONS = ["alert", "addEventListener", "requestAnimationFrame", "getComputedStyle", "matchMedia"];
/** A loop that empties an element, or walks its siblings, must come to an end. */
const NULL = /^(first|last|next|previous)(Element)?(Child|Sibling)$|^then$/;

/** @type {Error | undefined} Its stack shows where the page was first used. */
export let firstUse;

/** @type {any} Has every property, and does nothing when it is called. */
export const standIn = new Proxy(function () {}.bind(null), {
  get(_, key) {
    firstUse ??= new Error();
    if (key === Symbol.toPrimitive) return () => "";
    if (key === Symbol.iterator) return () => [].values();
    if (key === "length") return 0;
    if (key === "hasChildNodes") return () => false;
    return typeof key === "symbol" || NULL.test(key) ? null : standIn;
  },
  set: () => true,
  apply() {
    firstUse ??= new Error();
    return standIn;
  },
  construct: () => standIn,
});

export function installBrowser() {
  // Nothing is kept, or one game would be loaded into the next.
  const storage = { getItem: () => null, setItem() {}, removeItem() {}, clear() {} };
  /** @type {Record<string, unknown>} */
  const globals = { window: globalThis, self: globalThis, localStorage: storage, sessionStorage: storage };
  // A game that is over may ask whether to begin again.
  globals.confirm = () => false;
  // Only a browser takes code as a string.
  const later = setTimeout;
  globals.setTimeout = (/** @type {any} */ task, /** @type {any[]} */ ...rest) => (typeof task === "function" ? later(task, ...rest) : 0);
  for (const name of [...PAGE, ...FUNCTIONS]) globals[name] = standIn;
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}
