// Runs before a page's own scripts. Time passes only when tilecheck says so, and chance has a seed.

/**
 * @param {number} seed
 * @returns {{ advance: (milliseconds: number, isPatient: boolean) => Promise<void> }}
 */
// oxlint-disable-next-line no-unused-vars -- tilecheck joins these files, and calls it
function takeOverTime(seed) {
  const FRAME = 1000 / 60;
  const MOST_TIMERS = 2000;
  const page = /** @type {any} */ (globalThis);
  const realFrame = requestAnimationFrame.bind(page);
  const realTimeout = setTimeout.bind(page);
  const RealDate = Date;
  const epoch = RealDate.UTC(2025, 0, 1) + seed * 1000;
  /** @type {Map<number, { due: number, run: () => void, period?: number }>} */
  const timers = new Map();
  let now = 0;
  let lastId = 0;
  let listensToAnimations = false;

  // Each draw is a hash of a counter, so that neighbouring seeds have nothing in common.
  let counter = Math.imul(seed, 0x2545f491);
  Math.random = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  page.crypto.getRandomValues = (/** @type {Uint8Array} */ array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => Math.random() * 256));
    return array;
  };

  /** @type {(repeats: boolean) => (task: Function | string, delay?: number, ...rest: unknown[]) => number} */
  const timer = (repeats) => (task, delay, ...rest) => {
    const wait = Math.max(Number(delay) || 0, repeats ? 4 : 1);
    const run = () => (typeof task === "function" ? task.apply(page, rest) : page.eval(String(task)));
    timers.set(++lastId, { due: now + wait, run, period: repeats ? wait : undefined });
    return lastId;
  };
  page.setTimeout = timer(false);
  page.setInterval = timer(true);
  page.requestAnimationFrame = page.webkitRequestAnimationFrame = (/** @type {FrameRequestCallback} */ task) => {
    timers.set(++lastId, { due: (Math.floor(now / FRAME + 1e-6) + 1) * FRAME, run: () => task(now) });
    return lastId;
  };
  page.clearTimeout = page.clearInterval = page.cancelAnimationFrame = (/** @type {number} */ id) => void timers.delete(id);
  // A loop that waits for the clock must end.
  performance.now = () => (now += 0.001);
  RealDate.now = () => Math.floor(epoch + performance.now());
  page.Date = new Proxy(RealDate, {
    construct: (target, given, kind) => Reflect.construct(target, given.length ? given : [RealDate.now()], kind),
  });

  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (/** @type {Parameters<typeof listen>} */ ...given) {
    listensToAnimations ||= /transition|animation|finish/i.test(given[0]);
    listen.apply(this ?? page, given);
  };

  const channel = new MessageChannel();
  /** Promises and frameworks do their work between tasks. @returns {Promise<unknown>} */
  const nextTask = () => new Promise((resolve) => {
    channel.port1.addEventListener("message", resolve, { once: true });
    channel.port1.start();
    channel.port2.postMessage(0);
  });
  /** @returns {Promise<unknown>} */
  const nextFrame = () => new Promise((resolve) => {
    realFrame(resolve);
    realTimeout(resolve, 200);
  });

  /** @param {boolean} isPatient */
  async function finishAnimations(isPatient) {
    for (let round = 0; round < 8; round++) {
      await nextTask();
      const finite = document.getAnimations().filter((it) => it.playState === "running" && it.effect?.getComputedTiming().endTime !== Infinity);
      finite.forEach((it) => it.finish());
      if (!finite.length) return;
      // Their events come only with a real frame, which is slow.
      if (listensToAnimations || isPatient) await nextFrame();
    }
  }

  return {
    async advance(milliseconds, isPatient) {
      const end = now + milliseconds;
      if (isPatient) await nextFrame().then(nextFrame);
      await finishAnimations(isPatient);
      for (let count = 0; count < MOST_TIMERS; count++) {
        const [next] = [...timers].filter(([, it]) => it.due <= end).sort(([, a], [, b]) => a.due - b.due);
        if (!next) break;
        const [id, { due, run, period }] = next;
        now = Math.max(now, due);
        if (period) timers.set(id, { due: now + period, run, period });
        else timers.delete(id);
        try {
          run();
        } catch (error) {
          reportError(error);
        }
        await finishAnimations(isPatient);
      }
      now = Math.max(now, end);
    },
  };
}
