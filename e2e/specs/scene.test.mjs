// What the canvas shows, by its pixels.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { NOON, launchChromium, openPage, openingRun, serveStatic } from '../harness/index.mjs';
import { lightMeter } from '../harness/light-meter.mjs';

const [browser, site] = await Promise.all([launchChromium(), serveStatic()]);
after(() => Promise.all([browser.close(), site.stop()]));

async function open(t, width, height, deviceScaleFactor = 1, reducedMotion = 'no-preference') {
  const page = await openPage(browser, site.url, { date: NOON, init: lightMeter, viewport: { width, height }, deviceScaleFactor, reducedMotion });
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

test('the picture comes back after the browser has discarded every canvas', async t => {
  // Otherwise coins hover, and no two frames are the same.
  const page = await open(t, 640, 320, 1, 'reduce');
  await page.evaluate(() => {
    window.sources = new Set();
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
      sources.add(source);
      drawImage.call(this, source, ...place);
    };
  });
  await page.evaluate(spans => clock.fly(spans, { hz: 5, after: 8000 }), openingRun(3).spans);
  const light = () => page.evaluate(() => brightness([0, 0, 640, 320], 160, 80));
  const before = await light();
  await page.evaluate(() => { for (const canvas of [...sources, screenCanvas()]) canvas.getContext('2d').reset(); });
  assert.notDeepEqual(await light(), before);
  await page.evaluate(() => {
    screenCanvas().dispatchEvent(new Event('contextrestored'));
    return clock.frame();
  });
  const after = await light();
  assert.equal(before.filter((value, cell) => Math.abs(value - after[cell]) > 0.2).length, 0);
});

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
