// WCAG's general flash threshold, on the canvas at 60 frames a second.
//
// A flash is a pair of opposite changes of a tenth of full luminance. It counts when it covers a
// quarter of a patch, a third of the view each way, concurrently. WCAG does not say how long that
// is; here it is four frames. Without that condition, a hairline that sweeps past would count.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { NOON, launchChromium, openPage, proof, serveStatic } from '../harness/index.mjs';
import { lightMeter } from '../harness/light-meter.mjs';

const [browser, site] = await Promise.all([launchChromium(), serveStatic()]);
after(() => Promise.all([browser.close(), site.stop()]));

const [HZ, CONCURRENT_FRAMES] = [60, 4];
const [COLUMNS, ROWS] = [48, 24];
const range = (count, step = 1) => Array.from({ length: count }, (_, index) => index * step);

/** The cells of each patch. Patches overlap, two cells apart. */
const PATCHES = range(COLUMNS / 3 + 1, 2).flatMap(left => range(ROWS / 3 + 1, 2).map(top => (
  range(ROWS / 3).flatMap(y => range(COLUMNS / 3).map(x => (top + y) * COLUMNS + left + x))
)));

/** For each frame and cell: 1 if it has just turned brighter, -1 if darker, else 0. */
function turns(frames) {
  const cells = frames[0].map(light => ({ extreme: light, direction: 0, since: -Infinity }));
  return frames.map((frame, time) => cells.map((cell, index) => {
    const change = frame[index] - cell.extreme;
    if (change * cell.direction > 0) cell.extreme = frame[index];
    else if (Math.abs(change) >= 0.1) Object.assign(cell, { extreme: frame[index], direction: Math.sign(change), since: time });
    return time - cell.since < CONCURRENT_FRAMES ? cell.direction : 0;
  }));
}

/** The most flashes that any patch makes in a second. */
function mostFlashes(frames) {
  const turning = turns(frames);
  return Math.max(...PATCHES.map(patch => {
    const changes = [];
    let [direction, most] = [0, 0];
    for (const [time, cells] of turning.entries()) {
      const covers = way => patch.reduce((count, cell) => count + (cells[cell] === way), 0) >= patch.length / 4;
      const way = [1, -1].find(way => way !== direction && covers(way));
      if (!way) continue;
      direction = way;
      changes.push(time);
      most = Math.max(most, changes.filter(earlier => earlier > time - HZ).length / 2);
    }
    return most;
  }));
}

/** Flies to `depth` and crashes, and returns the last `seconds` before the crash and what follows it. */
async function film(t, depth, seconds) {
  // WCAG's patch is of a large screen, where the ship is not enlarged.
  const page = await openPage(browser, site.url, { date: NOON, init: lightMeter, viewport: { width: 576, height: 288 } });
  t.after(() => page.context().close());
  const frames = await page.evaluate(async ([spans, seconds, hz, columns, rows]) => {
    const [seen, frame] = [[], clock.frame];
    const from = clock.now() + (spans.reduce((sum, span) => sum + span) / 120 - seconds) * 1000;
    let count = 0;
    clock.frame = async () => {
      if (clock.now() >= from || ++count % (hz / 5) === 0) await frame();
      if (clock.now() >= from) seen.push(brightness([0, 0, innerWidth, innerHeight], columns, rows));
    };
    await clock.fly(spans, { hz, after: 5000 });
    return JSON.stringify(seen, (_, value) => value.toFixed ? +value.toFixed(3) : value);
  }, [proof(NOON.toISOString().slice(0, 10), depth).spans, seconds, HZ, COLUMNS, ROWS]);
  assert.ok(Number((await page.textContent('#result .score')).replace(/\D/g, '')) >= depth / 60, 'the flight fell short');
  return JSON.parse(frames);
}

for (const [where, depth] of [['near the start', 10_000], ['at the top speed', 105_000]]) {
  test(`nothing flashes more than three times a second ${where}, through coins, hazards and a crash`, async t => {
    const frames = await film(t, depth, 20);
    t.diagnostic(`at most ${mostFlashes(frames)} flashes in a second`);
    assert.ok(mostFlashes(frames) <= 3);

    const dimmed = (share, within = () => true) => frames.slice(0, 2 * HZ).map((frame, time) => frame.map((light, cell) => within(cell) ? light * share(time) : light));
    const strobe = time => time % 14 < 7 ? 1 : 0.5;
    const aheadOfTheShip = cell => Math.abs(cell % COLUMNS - 30) <= 5 && Math.abs(Math.floor(cell / COLUMNS) - 12) <= 3;
    assert.ok(mostFlashes(dimmed(strobe)) > 3, 'a strobe must be caught');
    assert.ok(mostFlashes(dimmed(strobe, aheadOfTheShip)) > 3, 'so must one in a small part of the view');
    assert.ok(mostFlashes(dimmed(time => 0.8 + 0.2 * Math.sin(time * 2 * Math.PI / 15))) > 3, 'and a smooth throb');
  });
}
