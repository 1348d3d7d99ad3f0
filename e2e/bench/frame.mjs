// The cost of a frame in flight, in Chromium without a GPU, beside a page that only fills its canvas.
// usage: node e2e/bench/frame.mjs [--seconds 10] [--dpr 1,2] [--json]      (ONECAVE names the binary)
//
// The solver flies the real page, with sound. The game's clock is virtual, so that it can skip to
// any depth, but every measured frame waits for a real one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { NOON, launchChromium, onecave, scratch, serveStatic } from '../harness/index.mjs';
import { installVirtualClock } from '../harness/virtual-clock.mjs';

const { values: options } = parseArgs({
  options: { seconds: { type: 'string', default: '10' }, dpr: { type: 'string', default: '1,2' }, json: { type: 'boolean' } },
});
const FRAMES = Math.round(Number(options.seconds) * 60);
const VIEWPORT = { width: 956, height: 440 };
const DEEP_SCORE = Math.ceil(100_000 / 60);
/** More than ten minutes of flight. */
const PROOF_DEPTH = '400000';

function proof() {
  const [day, folder] = [NOON.toISOString().slice(0, 10), scratch()];
  onecave('prove', '--day', day, '--days', '1', '--depth', PROOF_DEPTH, '--out', folder);
  return JSON.parse(readFileSync(join(folder, `${day}.json`), 'utf8')).spans;
}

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

/** Runs in the page. `advance(ms)` presses what is due and has the game draw once. */
function flyGame(spans) {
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
function fillCanvas() {
  const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
  canvas.style.cssText = 'position:fixed;inset:0;width:100%;height:100%';
  const context = document.body.appendChild(canvas).getContext('2d');
  let odd = false;
  window.advance = () => {
    odd = !odd;
    context.fillStyle = odd ? '#202030' : '#202038';
    context.fillRect(0, 0, canvas.width, canvas.height);
  };
}

async function newPage(browser, dpr) {
  const context = await browser.newContext({ viewport: VIEWPORT, deviceScaleFactor: dpr, locale: 'en-US', serviceWorkers: 'block' });
  await context.addInitScript(keepRealTime);
  return context.newPage();
}

async function processes(browser) {
  const cdp = await browser.newBrowserCDPSession();
  return (await cdp.send('SystemInfo.getProcessInfo')).processInfo;
}

/** CPU milliseconds a frame, over all of the browser's processes, and frames a second. */
async function measure(browser, page) {
  const cpuMs = async () => (await processes(browser)).reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  const frames = count => page.evaluate(count => realFrames(count, advance), count);
  await frames(120);
  const before = await cpuMs();
  const ms = await frames(FRAMES);
  return { cpu: (await cpuMs() - before) / FRAMES, fps: FRAMES / ms * 1000 };
}

async function floor(browser, dpr) {
  const page = await newPage(browser, dpr);
  await page.evaluate(fillCanvas);
  const { cpu } = await measure(browser, page);
  await page.context().close();
  return cpu;
}

/** The page's heap, buffers and wasm memory in megabytes, after a collection. */
async function megabytes(page) {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await cdp.send('Runtime.getHeapUsage');
  return (usedSize + embedderHeapUsedSize + backingStorageSize + await page.evaluate(() => wasmMemory.buffer.byteLength)) / 1e6;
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

const skipUntil = (page, what, least) => page.evaluate(async ([what, least]) => {
  while (flown()[what] < least) await new Promise(resolve => realFrames(1, () => resolve(advance(200))));
}, [what, least]);

async function figuresAt(dpr, url, spans, withMemory) {
  const browser = await launchChromium([`--force-device-scale-factor=${dpr}`]);
  try {
    const floorBefore = await floor(browser, dpr);
    const page = await newPage(browser, dpr);
    // Playwright's own fixed clock would put its wrappers around every real frame.
    await page.addInitScript(noon => { Date.now = () => noon; }, NOON.getTime());
    await page.addInitScript(installVirtualClock);
    await page.addInitScript(exposeWasmMemory);
    await page.goto(url);
    await page.waitForFunction(() => globalThis.onecave, null, { polling: 20 });
    await page.evaluate(flyGame, spans);
    const start = await measure(browser, page);
    await skipUntil(page, 'minutes', 1);
    const early = await megabytes(page);
    await skipUntil(page, 'score', DEEP_SCORE);
    const deep = await measure(browser, page);
    await skipUntil(page, 'minutes', withMemory ? 10 : 0);
    const memory = withMemory && { memory_minute_1_mb: early, memory_minute_10_mb: await megabytes(page) };
    await page.context().close();
    const floorMs = (floorBefore + await floor(browser, dpr)) / 2;
    return {
      floor_cpu_ms: floorMs,
      start_cpu_ms: start.cpu,
      start_times_floor: start.cpu / floorMs,
      start_fps: start.fps,
      deep_cpu_ms: deep.cpu,
      deep_times_floor: deep.cpu / floorMs,
      deep_fps: deep.fps,
      ...memory,
    };
  } finally {
    await browser.close();
  }
}

const [site, spans] = [await serveStatic(), proof()];
try {
  const figures = {};
  for (const [index, dpr] of options.dpr.split(',').map(Number).entries()) {
    for (const [name, value] of Object.entries(await figuresAt(dpr, site.url, spans, index === 0))) figures[`dpr_${dpr}_${name}`] = +value.toFixed(2);
  }
  if (options.json) {
    console.log(JSON.stringify(figures));
  } else {
    console.log(`${FRAMES} frames at ${VIEWPORT.width} x ${VIEWPORT.height}, at the start and from depth 100,000.`);
    for (const [name, value] of Object.entries(figures)) console.log(name.replaceAll('_', ' ').padEnd(30), String(value).padStart(8));
  }
} finally {
  await site.stop();
}
