// Keeps track of the text that shows on each canvas.

/** @typedef {{ text: string, left: number, top: number, right: number, bottom: number }} Word */

/** @returns {(canvas: object) => Word[]} the words on a canvas, in its own pixels */
// oxlint-disable-next-line no-unused-vars -- tilecheck joins these files, and calls it
function watchCanvases() {
  /** @type {WeakMap<object, Word[]>} */
  const drawn = new WeakMap();
  const wordsOn = (/** @type {object} */ canvas) => drawn.get(canvas) ?? [];
  const middle = (/** @type {Word} */ it) => new DOMPoint((it.left + it.right) / 2, (it.top + it.bottom) / 2);

  /** @type {(word: Word, matrix: DOMMatrix) => Word} */
  function moved(word, matrix) {
    const [a, b] = [matrix.transformPoint({ x: word.left, y: word.top }), matrix.transformPoint({ x: word.right, y: word.bottom })];
    return { text: word.text, left: Math.min(a.x, b.x), top: Math.min(a.y, b.y), right: Math.max(a.x, b.x), bottom: Math.max(a.y, b.y) };
  }

  /** @type {(pen: CanvasRenderingContext2D, covers: (point: DOMPoint) => boolean) => void} */
  function cover(pen, covers) {
    drawn.set(pen.canvas, wordsOn(pen.canvas).filter((word) => !covers(middle(word))));
  }

  /** @type {(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number) => void} */
  function coverBox(pen, x, y, width, height) {
    if (!wordsOn(pen.canvas).length) return;
    const box = moved({ text: "", left: +x, top: +y, right: +x + +width, bottom: +y + +height }, pen.getTransform());
    cover(pen, (it) => box.left <= it.x && it.x <= box.right && box.top <= it.y && it.y <= box.bottom);
  }

  /** A colour with any transparency reads back as `rgba(…)`. @type {(pen: CanvasRenderingContext2D) => number} */
  const opacity = (pen) => pen.globalAlpha * Number(/^rgba\(.*, (.*)\)$/.exec(String(pen.fillStyle))?.[1] ?? 1);

  /** @type {Record<string, (pen: CanvasRenderingContext2D, ...given: any[]) => void>} */
  const effects = {
    clearRect: coverBox,
    reset: (pen) => drawn.delete(pen.canvas),
    fillRect: (pen, x, y, width, height) => opacity(pen) > 0.3 && coverBox(pen, x, y, width, height),
    fill(pen, path) {
      if (opacity(pen) <= 0.3) return;
      cover(pen, (it) => (path instanceof Path2D ? pen.isPointInPath(path, it.x, it.y) : pen.isPointInPath(it.x, it.y)));
    },
    fillText(pen, text, x, y) {
      const size = pen.measureText(text);
      const [left, right] = [+x - size.actualBoundingBoxLeft, +x + size.actualBoundingBoxRight];
      const box = { text: String(text), left, right, top: +y - size.actualBoundingBoxAscent, bottom: +y + size.actualBoundingBoxDescent };
      const word = moved(box, pen.getTransform());
      if (pen.globalAlpha === 0 || !word.text.trim()) return;
      // An outline or a shadow is the same word again.
      cover(pen, (it) => word.left <= it.x && it.x <= word.right && word.top <= it.y && it.y <= word.bottom);
      drawn.get(pen.canvas)?.push(word);
    },
    drawImage(pen, image, ...numbers) {
      const whole = [0, 0, image.width, image.height];
      const [fromX, fromY, fromWidth, fromHeight] = numbers.length === 8 ? numbers : whole;
      const [x, y, width = image.width, height = image.height] = numbers.slice(numbers.length === 8 ? 4 : 0);
      const matrix = pen.getTransform().translate(x, y).scale(width / fromWidth, height / fromHeight).translate(-fromX, -fromY);
      const isTaken = (/** @type {DOMPoint} */ it) => fromX <= it.x && it.x <= fromX + fromWidth && fromY <= it.y && it.y <= fromY + fromHeight;
      const copies = wordsOn(image).filter((word) => isTaken(middle(word))).map((word) => moved(word, matrix));
      coverBox(pen, x, y, width, height);
      drawn.set(pen.canvas, [...wordsOn(pen.canvas), ...copies]);
    },
  };
  effects.strokeText = effects.fillText;

  for (const { prototype } of /** @type {any[]} */ ([CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D])) {
    for (const [name, effect] of Object.entries(effects)) {
      const original = prototype[name];
      prototype[name] = function (/** @type {unknown[]} */ ...given) {
        original.apply(this, given);
        effect(this, ...given);
      };
    }
  }
  // Setting a canvas's size clears it.
  for (const side of ["width", "height"]) {
    const original = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side));
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      ...original,
      set(value) {
        drawn.delete(this);
        original.set?.call(this, value);
      },
    });
  }
  return wordsOn;
}
