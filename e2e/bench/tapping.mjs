// The cost of a frame as a newcomer plays: real key presses and the real clock, with crashes and retries.
// usage: node e2e/bench/tapping.mjs
import { setTimeout as sleep } from 'node:timers/promises';
import { serveStatic } from '../harness/index.mjs';
import { openMetered } from './meter.mjs';

const ROUNDS = 5;
const [HOLD_MS, RELEASE_MS] = [140, 160];
const [WARM_UP_TAPS, TAPS] = [15, 50];

/** Runs in the page. */
function countFrames() {
  const request = requestAnimationFrame.bind(window);
  window.framesDrawn = 0;
  window.requestAnimationFrame = draw => request(time => {
    window.framesDrawn++;
    draw(time);
  });
}

/** CPU milliseconds a frame of the game at `url`, or else of the floor. */
async function cost(dpr, url) {
  const { browser, page, cpuMs } = await openMetered(dpr, url, [countFrames]);
  const tap = async count => {
    for (let done = 0; done < count; done++) {
      await page.keyboard.press('Space', { delay: HOLD_MS });
      await sleep(RELEASE_MS);
    }
    return { frames: await page.evaluate(() => framesDrawn), ms: await cpuMs() };
  };
  try {
    const [before, after] = [await tap(WARM_UP_TAPS), await tap(TAPS)];
    return (after.ms - before.ms) / (after.frames - before.frames);
  } finally {
    await browser.close();
  }
}

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b).map(value => value.toFixed(2));
  return `${sorted[ROUNDS >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

const site = await serveStatic();
try {
  for (const dpr of [1, 2]) {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push({ floor: await cost(dpr), game: await cost(dpr, site.url) });
    const of = pick => spread(rounds.map(pick));
    console.log(`dpr ${dpr}: floor ${of(round => round.floor)} ms, game ${of(round => round.game)} ms, ratio ${of(round => round.game / round.floor)}`);
  }
} finally {
  await site.stop();
}
