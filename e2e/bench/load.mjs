// Times what a player waits for, in Chromium against `onecave serve` on loopback.
// usage: node e2e/bench/load.mjs [--rounds 5] [--json]      (ONECAVE names the binary)
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchChromium, serveGame } from '../harness/index.mjs';

const { values: options } = parseArgs({ options: { rounds: { type: 'string', default: '5' }, json: { type: 'boolean' } } });
const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const SLOW_CPU = 4;

/** Runs in the page. `painted(test)` gives the time at which the first frame that passes `test` is done. */
function stopwatch() {
  window.painted = async test => {
    do await new Promise(requestAnimationFrame); while (!test());
    await new Promise(resolve => setTimeout(resolve));
    return performance.now();
  };
  window.shows = selector => document.querySelector(selector)?.checkVisibility();
  window.playable = window.painted(() => window.onecave && window.shows('#title'));
  window.timed = async (action, test) => {
    const start = performance.now();
    action();
    return await window.painted(test) - start;
  };
  window.tap = () => {
    for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, { code: 'Space', bubbles: true }));
  };
  // A slowed CPU can stall and so pause the flight; a tap resumes it.
  window.crashed = () => window.painted(() => {
    if (window.shows('#paused')) window.tap();
    return window.shows('#result');
  });
}

/** A phone's screen with a slow network and CPU, and nothing cached. */
async function slowPhone(browser) {
  const context = await browser.newContext({ viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, locale: 'en-US' });
  await context.addInitScript(stopwatch);
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  await cdp.send('Network.enable');
  await cdp.send('Network.emulateNetworkConditions', SLOW_NETWORK);
  await cdp.send('Emulation.setCPUThrottlingRate', { rate: SLOW_CPU });
  return page;
}

async function round(browser, url) {
  const page = await slowPhone(browser);
  const load = async () => {
    await page.goto(url, { waitUntil: 'commit' });
    return page.evaluate(() => playable);
  };
  const flight = async () => {
    const ms = await page.evaluate(() => timed(tap, () => shows('#flight')));
    await page.evaluate(() => crashed());
    await sleep(1100);
    return ms;
  };
  const opening = async (action, ready) => {
    const ms = await page.evaluate(
      ([action, ready]) => timed(() => document.querySelector(`#result [data-do="${action}"]`).click(), () => shows(ready)),
      [action, ready],
    );
    await page.keyboard.press('Escape');
    return ms;
  };

  const times = { cold_load_ms: await load() };
  times.first_press_ms = await flight();
  times.retry_ms = await flight();
  times.board_ms = await opening('open board', '#board li');
  times.card_ms = await opening('share', '[data-do=save-card]:enabled');
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  times.warm_load_ms = await load();
  await page.context().close();
  return times;
}

/** The share of one core, in percent, that all of the browser's processes use over five seconds. */
async function cpuPercent(browser) {
  const cdp = await browser.newBrowserCDPSession();
  const seconds = async () => (await cdp.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const before = await seconds();
  await sleep(5000);
  return (await seconds() - before) / 5 * 100;
}

async function idleness(browser, url) {
  const page = await browser.newPage({ viewport: { width: 844, height: 390 } });
  await page.addInitScript(stopwatch);
  await page.goto(url);
  await page.evaluate(() => playable);
  await sleep(2000);
  const shares = { title_flying_cpu_percent: await cpuPercent(browser) };
  await sleep(15_000);
  shares.title_resting_cpu_percent = await cpuPercent(browser);
  await page.keyboard.press('Space');
  await page.evaluate(() => crashed());
  await sleep(5000);
  shares.result_cpu_percent = await cpuPercent(browser);
  await page.goto('about:blank');
  await sleep(1000);
  shares.blank_page_cpu_percent = await cpuPercent(browser);
  return shares;
}

const median = values => values.toSorted((a, b) => a - b)[values.length >> 1];

const [browser, server] = await Promise.all([launchChromium(), serveGame()]);
try {
  const rounds = [];
  for (let count = 0; count < Number(options.rounds); count++) rounds.push(await round(browser, server.url));
  const medians = Object.keys(rounds[0]).map(name => [name, median(rounds.map(times => times[name]))]);
  const figures = [...medians, ...Object.entries(await idleness(browser, server.url))].map(([name, value]) => [name, +value.toFixed(1)]);
  if (options.json) {
    console.log(JSON.stringify(Object.fromEntries(figures)));
  } else {
    console.log(`Medians of ${rounds.length} at 844 x 390 x 2, 1.6 Mbit/s, 150 ms round trip, CPU slowed ${SLOW_CPU} times; CPU shares unslowed.`);
    for (const [name, value] of figures) console.log(name.replaceAll('_', ' ').padEnd(28), String(value).padStart(8));
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
