// The cost of a frame in flight, in Chromium without a GPU, beside a page that only fills its canvas.
// usage: node e2e/bench/frame.mjs [--rounds 4] [--dpr 1,2] [--json]      (ONECAVE names the binary)
//
// The solver flies the real page, with sound. The game's clock is virtual, so that it can skip to
// any depth, but every measured frame waits for a real one. The floor has the same clock and key
// presses. Each page has its own browser, and they take turns, since a machine's speed drifts.
import { parseArgs } from 'node:util';
import { NOON, proof, serveStatic } from '../harness/index.mjs';
import { installVirtualClock } from '../harness/virtual-clock.mjs';
import { VIEWPORT, openMetered } from './meter.mjs';

const { values: options } = parseArgs({
  options: { rounds: { type: 'string', default: '4' }, dpr: { type: 'string', default: '1,2' }, json: { type: 'boolean' } },
});
const [WARM_UP_FRAMES, FRAMES_A_TURN] = [180, 480];
const DEEP_SCORE = Math.ceil(100_000 / 60);
/** More than ten minutes of flight. */
const PROOF_DEPTH = 400_000;

/** Runs in the page, before the virtual clock takes these over. */
function keepRealTime() {
  const [request, now] = [requestAnimationFrame.bind(window), performance.now.bind(performance)];
  window.realFrames = (count, draw) => new Promise(resolve => {
    const start = now();
    let left = count;
    request(function frame() {
      draw();
      if (--left > 0) request(frame);
      else resolve(now() - start);
    });
  });
}

/** Runs in the page. `advance(ms)` presses what is due and has the page draw once. */
function fly(spans) {
  const start = clock.now();
  let [next, due] = [0, start];
  window.advance = (ms = 1000 / 60) => {
    clock.skip(ms);
    for (; due <= clock.now() && next < spans.length; due += spans[next++] * 1000 / 120) clock.key(next % 2 === 0, { time: due });
    return clock.frame();
  };
  window.flown = () => {
    if (!document.querySelector('#flight').checkVisibility()) throw new Error('the flight ended');
    return { minutes: (clock.now() - start) / 60_000, score: Number(document.querySelector('#score').textContent.replace(/\D/g, '')) };
  };
}

/** Runs in the page. */
function exposeWasmMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...parts) => {
    const made = await instantiate(...parts);
    window.wasmMemory = Object.values(made.instance.exports).find(part => part instanceof WebAssembly.Memory);
    return made;
  };
}

/** The game at `url`, or else the floor, about to fly. */
async function open(dpr, spans, url) {
  const metered = await openMetered(dpr, url, [keepRealTime, installVirtualClock, exposeWasmMemory]);
  await metered.page.evaluate(fly, spans);
  await metered.page.evaluate(() => advance());
  return { ...metered, spentMs: 0, wallMs: 0 };
}

const draw = (page, frames) => page.evaluate(frames => realFrames(frames, advance), frames);

async function takeTurn(subject) {
  const before = await subject.cpuMs();
  subject.wallMs += await draw(subject.page, FRAMES_A_TURN);
  subject.spentMs += await subject.cpuMs() - before;
}

/** The page's heap, buffers and wasm memory in megabytes, after a collection. */
async function megabytes(page) {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await cdp.send('Runtime.getHeapUsage');
  return (usedSize + embedderHeapUsedSize + backingStorageSize + await page.evaluate(() => wasmMemory.buffer.byteLength)) / 1e6;
}

const skipUntil = (page, what, least) => page.evaluate(async ([what, least]) => {
  while (flown()[what] < least) await new Promise(resolve => realFrames(1, () => resolve(advance(200))));
}, [what, least]);

async function figuresAt(dpr, url, spans, withMemory) {
  const all = await Promise.all([open(dpr, spans), open(dpr, spans, url), open(dpr, spans, url)]);
  const [floor, start, deep] = all;
  try {
    await skipUntil(deep.page, 'minutes', 1);
    const early = await megabytes(deep.page);
    await skipUntil(deep.page, 'score', DEEP_SCORE);
    for (const { page } of all) await draw(page, WARM_UP_FRAMES);
    for (let round = 0; round < options.rounds; round++) {
      for (const subject of all) await takeTurn(subject);
    }
    const frames = options.rounds * FRAMES_A_TURN;
    const figures = { floor_cpu_ms: floor.spentMs / frames };
    for (const [name, { page, spentMs, wallMs }] of Object.entries({ start, deep })) {
      await page.evaluate(() => flown());
      Object.assign(figures, { [`${name}_cpu_ms`]: spentMs / frames, [`${name}_times_floor`]: spentMs / floor.spentMs, [`${name}_fps`]: frames / wallMs * 1000 });
    }
    if (!withMemory) return figures;
    await skipUntil(deep.page, 'minutes', 10);
    return { ...figures, memory_minute_1_mb: early, memory_minute_10_mb: await megabytes(deep.page) };
  } finally {
    await Promise.all(all.map(({ browser }) => browser.close()));
  }
}

const [site, { spans }] = [await serveStatic(), proof(NOON.toISOString().slice(0, 10), PROOF_DEPTH)];
try {
  const figures = {};
  for (const [index, dpr] of options.dpr.split(',').map(Number).entries()) {
    for (const [name, value] of Object.entries(await figuresAt(dpr, site.url, spans, index === 0))) figures[`dpr_${dpr}_${name}`] = +value.toFixed(2);
  }
  if (options.json) {
    console.log(JSON.stringify(figures));
  } else {
    console.log(`${options.rounds * FRAMES_A_TURN} frames at ${VIEWPORT.width} x ${VIEWPORT.height}, at the start and from depth 100,000.`);
    for (const [name, value] of Object.entries(figures)) console.log(name.replaceAll('_', ' ').padEnd(30), String(value).padStart(8));
  }
} finally {
  await site.stop();
}
