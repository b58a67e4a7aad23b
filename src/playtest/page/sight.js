// Lists the words that a player sees, and where. It knows nothing of 2048, and no class names.

/** @typedef {Word & { element: Element }} Shown */

/** @param {(canvas: object) => Word[]} wordsOn */
// oxlint-disable-next-line no-unused-vars -- tilecheck joins these files, and calls it
function makeSight(wordsOn) {
  const MOST_WORDS = 3000;
  const WORD = /\+?\d+|[^\s\d]+/g;

  /** @type {(element: Element) => boolean} */
  const isVisible = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

  /** @type {(root: ParentNode) => Element[]} */
  const elementsIn = (root) => [...root.querySelectorAll("*")].flatMap((it) => [it, ...(it.shadowRoot ? elementsIn(it.shadowRoot) : [])]);

  /** For text whose letters have no places of their own. @type {(whole: Word) => Word[]} */
  function split(whole) {
    const at = (/** @type {number} */ offset) => whole.left + ((whole.right - whole.left) * offset) / whole.text.length;
    return [...whole.text.matchAll(WORD)].map((it) => ({ ...whole, text: it[0], left: at(it.index), right: at(it.index + it[0].length) }));
  }

  /** @type {(element: Element) => Word[]} */
  function wordsIn(element) {
    const box = element.getBoundingClientRect();
    if (element instanceof HTMLCanvasElement) {
      const [x, y] = [box.width / element.width, box.height / element.height];
      const words = wordsOn(element).filter((it) => it.right > 0 && it.bottom > 0 && it.left < element.width && it.top < element.height);
      return words.flatMap((it) => split({ text: it.text, left: box.left + x * it.left, right: box.left + x * it.right, top: box.top + y * it.top, bottom: box.top + y * it.bottom }));
    }
    const words = [];
    const styles = ["::before", "::after"].map((side) => /^"(.*)"$/.exec(getComputedStyle(element, side).content)?.[1] ?? "");
    const field = element instanceof HTMLInputElement && !["checkbox", "radio", "range"].includes(element.type) ? element.value : "";
    const [x, y, reach] = [box.left + box.width / 2, box.top + box.height / 2, Math.min(box.width, box.height) / 4];
    for (const text of [...styles, field]) {
      words.push(...split({ text, left: x - reach, right: x + reach, top: y - reach, bottom: y + reach }));
    }
    if (/^rgba\(.*, 0\)$/.test(getComputedStyle(element).color)) return words;
    const range = document.createRange();
    for (const node of element.childNodes) {
      for (const found of node instanceof Text ? node.data.matchAll(WORD) : []) {
        range.setStart(node, found.index);
        range.setEnd(node, found.index + found[0].length);
        const { left, top, right, bottom } = range.getBoundingClientRect();
        words.push({ text: found[0], left, top, right, bottom });
      }
    }
    return words;
  }

  /** A tile that has merged often stays where it was, under the new one. @type {(word: Shown, all: Shown[]) => boolean} */
  function isCovered(word, all) {
    const [x, y] = [(word.left + word.right) / 2, (word.top + word.bottom) / 2];
    const pile = all.filter((it) => it.left <= x && x <= it.right && it.top <= y && y <= it.bottom);
    if (pile.length < 2) return false;
    // What ignores the pointer is still seen.
    const styles = pile.map((it) => /** @type {HTMLElement} */ (it.element).style);
    const before = styles.map((style) => style.pointerEvents);
    styles.forEach((style) => (style.pointerEvents = "auto"));
    const root = /** @type {Document} */ (word.element.getRootNode());
    const top = root.elementsFromPoint(x, y).find((element) => pile.some((it) => it.element === element));
    styles.forEach((style, number) => (style.pointerEvents = before[number]));
    return word !== (pile.filter((it) => it.element === top).at(-1) ?? pile.at(-1));
  }

  return {
    /** @returns {Word[]} */
    look() {
      // Arrow keys scroll.
      scrollTo({ left: 0, top: 0, behavior: "instant" });
      const visible = elementsIn(document.body ?? document).filter(isVisible);
      const words = visible.flatMap((element) => wordsIn(element).map((word) => ({ ...word, element })));
      const shown = words.filter((it) => it.right - it.left > 1 && it.bottom - it.top > 1 && it.right > 0 && it.bottom > 0).slice(0, MOST_WORDS);
      const numbers = shown.filter((it) => /^\d/.test(it.text));
      const seen = shown.filter((it) => !numbers.includes(it) || !isCovered(it, numbers));
      return seen.map(({ text, left, top, right, bottom }) => ({ text, left, top, right, bottom }));
    },

    /** The middle of each thing that invites a click, those that speak of starting first. @returns {number[][]} */
    buttons() {
      const invites = (/** @type {Element} */ it) => it.matches("button, [onclick], [role=button], input[type=button], input[type=submit], canvas") || getComputedStyle(it).cursor === "pointer";
      const starts = (/** @type {Element} */ it) => Number(/start|play|new|begin/i.test(it.textContent + (it.getAttribute("value") ?? "")));
      const found = elementsIn(document).filter((it) => isVisible(it) && invites(it) && !it.closest("a[href^='http']"));
      const boxes = found.sort((a, b) => starts(b) - starts(a)).map((it) => it.getBoundingClientRect());
      return boxes.filter((it) => it.width > 0).map((it) => [it.left + it.width / 2, it.top + it.height / 2]);
    },
  };
}
