// What the canvas shows, by its pixels.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { NOON, launchChromium, openPage, openingRun, serveStatic } from '../harness/index.mjs';

const [browser, site] = await Promise.all([launchChromium(), serveStatic()]);
after(() => Promise.all([browser.close(), site.stop()]));

/** Runs in the page. `brightness(...)` gives the relative luminance of a part of the canvas on a grid. */
function lightMeter() {
  const linear = Array.from({ length: 256 }, (_, value) => (value / 255) ** 2.2);
  window.screenCanvas = () => document.querySelector('canvas[aria-hidden]');
  window.brightness = ([left, top, width, height], columns, rows) => {
    const canvas = screenCanvas();
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return Array.from({ length: columns * rows }, (_, cell) => {
      const x = Math.floor(left + (cell % columns + 0.5) * width / columns);
      const y = Math.floor(top + (Math.floor(cell / columns) + 0.5) * height / rows);
      const at = 4 * (y * canvas.width + x);
      return 0.2126 * linear[data[at]] + 0.7152 * linear[data[at + 1]] + 0.0722 * linear[data[at + 2]];
    });
  };
}

async function open(t, width, height, deviceScaleFactor = 1) {
  const page = await openPage(browser, site.url, { date: NOON, init: lightMeter, viewport: { width, height }, deviceScaleFactor });
  t.after(() => page.context().close());
  return page;
}

/** The light in the 2:1 view and outside it, after `seconds` of one flight. */
async function survey(page, seconds) {
  await page.evaluate(spans => clock.fly(spans, { hz: 5, after: 0 }), openingRun(seconds).spans);
  return page.evaluate(() => {
    const { width, height } = screenCanvas();
    const across = Math.min(width, 2 * height);
    const [left, top] = [(width - across) / 2, (height - across / 2) / 2];
    // Dials and crystals lie just outside the view, so this takes the mean of each margin.
    const margins = left > 2 ? [[0, 0, left - 1, height], [width - left + 1, 0, left - 1, height]] : [[0, 0, width, top], [0, height - top, width, top]];
    const mean = values => values.reduce((sum, value) => sum + value) / values.length;
    return {
      size: [width, height],
      view: brightness([left, top, across, across / 2], 96, 48),
      outside: Math.max(...margins.map(margin => mean(brightness(margin, 20, 20)))),
    };
  });
}

/**
 * The share of the view that is air in one and rock in the other.
 * It is never 0: edges fall on different pixels, and a small view enlarges the ship and coins.
 */
const disagreement = (a, b) => a.view.filter((light, cell) => Math.abs(light - b.view[cell]) > 0.2).length / a.view.length;

test('every screen shows the same cave, pixel for pixel of the device, with rock around it', async t => {
  const reference = await survey(await open(t, 956, 440), 6);
  for (const [width, height, ratio] of [[390, 844, 2], [1720, 500, 1], [800, 600, 1.5]]) {
    const seen = await survey(await open(t, width, height, ratio), 6);
    assert.deepEqual(seen.size, [width * ratio, height * ratio]);
    assert.ok(disagreement(reference, seen) < 0.03, `${width} x ${height} differs by ${disagreement(reference, seen)}`);
    assert.ok(seen.outside < 0.03, `${width} x ${height} has light outside the view`);
  }
  const later = await survey(await open(t, 956, 440), 7);
  assert.ok(disagreement(reference, later) > 0.06, 'another stretch of cave must not pass for the same');
});

const [COLUMNS, ROWS] = [48, 24];

/** The largest share of marked cells in any patch a third of the view each way. */
function densestPatch(cells) {
  const [across, down] = [COLUMNS / 3, ROWS / 3];
  let most = 0;
  for (let left = 0; left <= COLUMNS - across; left++) {
    for (let top = 0; top <= ROWS - down; top++) {
      const inside = ([x, y]) => x >= left && x < left + across && y >= top && y < top + down;
      most = Math.max(most, cells.filter(inside).length);
    }
  }
  return most / (across * down);
}

/**
 * WCAG's measure: the largest share of a patch that flashes more than three times in any second.
 * A flash is a pair of opposite changes of a tenth of full luminance.
 */
function flashingShare(frames, hz) {
  const flashing = frames.map(() => []);
  for (let cell = 0; cell < frames[0].length; cell++) {
    const turns = [];
    let [extreme, direction] = [frames[0][cell], 0];
    for (const [time, frame] of frames.entries()) {
      const change = frame[cell] - extreme;
      if (change * direction > 0) {
        extreme = frame[cell];
      } else if (Math.abs(change) >= 0.1) {
        [extreme, direction] = [frame[cell], Math.sign(change)];
        turns.push(time);
      }
      if (turns.at(-7) > time - hz) flashing[time].push([cell % COLUMNS, Math.floor(cell / COLUMNS)]);
    }
  }
  return Math.max(...flashing.map(densestPatch));
}

test('nothing flashes more than three times a second, through coins, hazards and a crash', async t => {
  const HZ = 30;
  const MOST = 0.25;
  // WCAG's patch is of a large screen, where the ship is not enlarged.
  const page = await open(t, 640, 320);
  const frames = await page.evaluate(async ([spans, hz, columns, rows]) => {
    const [seen, frame] = [[], clock.frame];
    clock.frame = () => frame().then(() => seen.push(brightness([0, 0, 640, 320], columns, rows)));
    await clock.fly(spans, { hz, after: 2500 });
    return JSON.stringify(seen);
  }, [openingRun(25).spans, HZ, COLUMNS, ROWS]).then(JSON.parse);
  assert.ok(await page.isVisible('#result'), 'the flight never crashed');
  const share = flashingShare(frames, HZ);
  assert.ok(share < MOST, `${share} of a patch flashes`);

  const strobed = frames.slice(0, 2 * HZ).map((frame, time) => time % 6 < 3 ? frame : frame.map(light => light / 2));
  assert.ok(flashingShare(strobed, HZ) > MOST, 'a strobe must be caught');
});
