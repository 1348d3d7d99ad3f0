// One timed input script gives one run on every screen, at every frame rate and in every engine.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import * as harness from '../harness/index.mjs';
import { installVirtualClock } from '../harness/virtual-clock.mjs';

const { NOON, pinned, savedRun, verify } = harness;
const script = harness.openingRun(5);
const expected = verify(script);

/** Runs in the page: flies `spans`, each event delivered up to `late` ms after it happened. */
async function fly({ spans, hz, late }) {
  await clock.fly(spans, { hz, late: index => late * ((index * 7) % 11) / 10, after: 300 });
  await clock.until(() => !document.querySelector('#result').hidden, { hz });
}

/**
 * Runs in the page. The game still draws every frame at the screen's size, but the browser fills no
 * pixels, which without a GPU would take minutes. The flights in each engine, below, do fill them.
 */
function fillNoPixels() {
  for (const paint of ['drawImage', 'fill', 'fillRect', 'fillText', 'stroke', 'strokeText']) {
    CanvasRenderingContext2D.prototype[paint] = () => {};
  }
  addEventListener('DOMContentLoaded', () => { document.body.style.opacity = 0; });
}

function assertIsTheScript(run) {
  assert.deepEqual(run.spans.slice(0, script.spans.length), script.spans);
  assert.equal(run.distance, expected.distance);
  assert.deepEqual(verify(run), expected);
}

/** The bundle with the virtual clock and a fixed date built in, since WebDriver cannot inject them. */
let site;
before(async () => {
  const folder = harness.scratch();
  cpSync(join(harness.root, 'crates/bundle/dist/site'), folder, { recursive: true });
  const index = join(folder, 'index.html');
  writeFileSync(index, readFileSync(index, 'utf8').replace('<!--server-->', '<script src="clock.js"></script>'));
  writeFileSync(join(folder, 'clock.js'), `(${installVirtualClock})(); Date.now = () => ${NOON.getTime()};`);
  site = await harness.serveStatic({ folder });
});
after(() => site.stop());

describe('in Chromium', () => {
  let browser;
  before(async () => { browser = await harness.launchChromium(); });
  after(() => browser.close());

  async function flown([width, height, deviceScaleFactor], hz, late) {
    const page = await harness.openPage(browser, site.url, {
      virtual: false, init: fillNoPixels, viewport: { width, height }, deviceScaleFactor,
    });
    await page.evaluate(fly, { spans: script.spans, hz, late });
    const run = await savedRun(page);
    assert.deepEqual(page.errors, []);
    await page.context().close();
    return run;
  }

  const screens = [
    ['a small phone, upright', [320, 568, 2]],
    ['a phone, sideways', [844, 390, 1.5]],
    ['a tablet', [768, 1024, 1]],
    ['a laptop', [1366, 768, 1]],
    ['an ultrawide', [2560, 1080, 1]],
    ['4K', [1920, 1080, 2]],
  ];
  for (const [name, screen] of screens) {
    for (const hz of [30, 60, 144, 240]) {
      test(`${name} at ${hz} Hz, with events up to 50 ms late`, async () => assertIsTheScript(await flown(screen, hz, 50)));
    }
  }

  test('events beyond the rewind window give another run, which still verifies', async () => {
    const run = await flown([480, 240, 1], 30, 220);
    assert.throws(() => assertIsTheScript(run));
    assert.equal(verify(run).distance, run.distance);
  });
});

const pins = name => pinned(name).trim().split('\n').map(line => line.split(' '));
const dayNumber = day => Number(day.replaceAll('-', ''));

const engines = {
  async chromium() {
    const browser = await harness.launchChromium();
    const page = await browser.newPage();
    return { goto: url => page.goto(url), evaluate: (...call) => page.evaluate(...call), close: () => browser.close() };
  },
  firefox: () => harness.launchWebDriver('firefox'),
  webkit: () => harness.launchWebDriver('webkit'),
};

for (const [engine, launch] of Object.entries(engines)) {
  describe(`the shipped wasm in ${engine}`, () => {
    let page;
    before(async () => {
      page = await launch();
      await page.goto(site.url);
      await page.evaluate(async () => {
        while (!('onecave' in window)) await new Promise(resolve => setTimeout(resolve, 20));
      });
    });
    after(() => page.close());

    const hashes = (name, calls) => page.evaluate(
      ({ name, calls }) => calls.map(call => onecave[name](...call).toString(16).padStart(16, '0')),
      { name, calls },
    );

    test('makes the pinned caves', async () => {
      const caves = pins('caves.txt');
      assert.ok(caves.length >= 365);
      assert.deepEqual(await hashes('caveFingerprint', caves.map(([day]) => [dayNumber(day)])), caves.map(([, hash]) => hash));
    });

    test('flies the pinned flights, and another for one tick more', async () => {
      const flights = pins('flights.txt');
      const calls = flights.map(([day]) => [dayNumber(day), JSON.parse(pinned(`${day}.json`)).spans]);
      assert.deepEqual(await hashes('flightFingerprint', calls), flights.map(([, hash]) => hash));
      calls[0][1][0] += 1;
      assert.notEqual((await hashes('flightFingerprint', calls))[0], flights[0][1]);
    });

    test('records the script', async () => {
      await page.evaluate(fly, { spans: script.spans, hz: 15, late: 50 });
      assertIsTheScript(await savedRun(page));
    });
  });
}
