/**
 * Runs in the page. Puts frames, `performance.now()` and event times under the test's control, so
 * that a flight is the same however busy the machine is. Timers and `Date` stay as they are.
 */
export function installVirtualClock() {
  const TICK = 1000 / 120;
  let now = 1000;
  let lastId = 0;
  const waiting = new Map();
  const stamps = new WeakMap();

  performance.now = () => now;
  window.requestAnimationFrame = callback => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = id => waiting.delete(id);
  Object.defineProperty(Event.prototype, 'timeStamp', { get() { return stamps.get(this) ?? now; } });

  const clock = window.clock = {
    now: () => now,

    /** Whether the page has asked for another frame. */
    wantsFrame: () => waiting.size > 0,

    /** Lets time pass with no frame, as in a stall. */
    skip(ms) { now += ms; },

    /** One frame, and the promises that it settles. */
    async frame() {
      const callbacks = [...waiting.values()];
      waiting.clear();
      for (const callback of callbacks) callback(now);
      await Promise.resolve();
    },

    /** Sends an event that happened at `time`. Returns whether the page prevented its default. */
    send(event, time = now, target = document.activeElement) {
      stamps.set(event, time);
      return !target.dispatchEvent(event);
    },

    key(down, { time, code = 'Space', repeat = false } = {}) {
      const key = code === 'Space' ? ' ' : code.replace('Key', '');
      const init = { code, key, repeat, bubbles: true, cancelable: true };
      return clock.send(new KeyboardEvent(down ? 'keydown' : 'keyup', init), time);
    },

    /**
     * Lets `ms` pass at `hz` frames a second. Each of `steps`, `[offset in ms, function]`,
     * runs when its time comes.
     */
    async run(ms, { hz = 10, steps = [] } = {}) {
      const start = now;
      const due = [...steps];
      for (let frame = 1; now < start + ms; frame++) {
        const next = start + Math.min(frame * 1000 / hz, ms);
        while (due.length && start + due[0][0] <= next) {
          const [offset, step] = due.shift();
          now = Math.max(now, start + offset);
          step();
          await Promise.resolve();
        }
        now = next;
        await clock.frame();
      }
    },

    /** Lets frames pass until `done()`, for a minute at most. */
    async until(done, { hz = 20 } = {}) {
      for (const end = now + 60_000; !done(); await clock.run(1000 / hz, { hz })) {
        if (now > end) throw new Error(`a minute passed without ${done}`);
      }
    },

    /**
     * Flies a run's `spans` with the space bar, then lets `after` ms pass, enough to fall and crash.
     * `late(index)` is how many ms after it happened each event is delivered.
     */
    async fly(spans, { hz, late = () => 0, after = 4000 } = {}) {
      const start = now;
      let ticks = 0;
      const steps = [0, ...spans].slice(0, Math.ceil(spans.length / 2) * 2).map((span, index) => {
        const offset = (ticks += span) * TICK;
        return [offset + late(index), () => clock.key(index % 2 === 0, { time: start + offset })];
      });
      await clock.run(ticks * TICK + after, { hz, steps });
    },
  };
}
