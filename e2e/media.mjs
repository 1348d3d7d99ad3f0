// Records docs/media from the real page, flown by a pinned run. It needs libwebp's `img2webp`.
// usage: node e2e/media.mjs
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { NOON, launchChromium, openPage, openingRun, root, scratch, serveStatic } from './harness/index.mjs';
import { fly } from './harness/player.mjs';

const HZ = 25;
/** The part of the flight that is filmed, and the moment of the still, in seconds. */
const [FROM, TO, STILL] = [21.2, 24.8, 22.2];

const [media, frames] = [join(root, 'docs/media'), scratch()];
const [browser, site] = await Promise.all([launchChromium(), serveStatic()]);
try {
  mkdirSync(media, { recursive: true });
  const page = await openPage(browser, site.url, { date: NOON, viewport: { width: 800, height: 400 }, deviceScaleFactor: 2 });
  // An earlier flight leaves a ghost to race and a best to pass.
  await fly(page, openingRun(20));
  await page.evaluate(() => clock.run(2000));
  await page.waitForTimeout(1500);

  const film = [];
  await page.exposeFunction('shoot', async isStill => {
    film.push(join(frames, `${film.length}.png`));
    await page.screenshot({ path: film.at(-1), scale: 'css' });
    if (isStill) await page.screenshot({ path: join(media, 'screenshot.png') });
  });
  await page.evaluate(async ([spans, hz, from, to, still]) => {
    const frame = clock.frame;
    let count = 0;
    clock.frame = async () => {
      await frame();
      if (++count >= from * hz && count < to * hz) await shoot(count === Math.round(still * hz));
    };
    await clock.fly(spans, { hz, after: 0 });
  }, [openingRun(TO + 2).spans, HZ, FROM, TO, STILL]);
  // Every frame is a key frame, since patches of earlier ones would smear a scrolling picture.
  execFileSync('img2webp', ['-kmax', '1', '-lossy', '-q', '52', '-m', '6', '-d', String(1000 / HZ), ...film, '-o', join(media, 'play.webp')]);
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
