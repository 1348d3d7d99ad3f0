// What the benchmarks of a frame share.
import { NOON, launchChromium } from '../harness/index.mjs';

export const VIEWPORT = { width: 956, height: 440 };

/** Runs in the page. The floor: the least that an animated canvas can cost. */
function fillCanvas() {
  const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
  canvas.style.cssText = 'position:fixed;inset:0;width:100%;height:100%';
  const context = document.body.appendChild(canvas).getContext('2d');
  let odd = false;
  requestAnimationFrame(function frame() {
    odd = !odd;
    context.fillStyle = odd ? '#202030' : '#202038';
    context.fillRect(0, 0, canvas.width, canvas.height);
    requestAnimationFrame(frame);
  });
}

/**
 * The game at `url`, or else the floor, in a browser of its own, with `scripts` run first.
 * `cpuMs()` is the time that all of that browser's processes have used.
 */
export async function openMetered(dpr, url, scripts) {
  const browser = await launchChromium([`--force-device-scale-factor=${dpr}`]);
  const page = await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: dpr, locale: 'en-US', serviceWorkers: 'block' });
  // Playwright's own fixed clock would put its wrappers around every real frame.
  await page.addInitScript(noon => { Date.now = () => noon; }, NOON.getTime());
  for (const script of scripts) await page.addInitScript(script);
  await page.goto(url ?? 'about:blank');
  await (url ? page.waitForFunction(() => globalThis.onecave, null, { polling: 20 }) : page.evaluate(fillCanvas));
  const cdp = await browser.newBrowserCDPSession();
  const cpuMs = async () => (await cdp.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
  return { browser, page, cpuMs };
}
