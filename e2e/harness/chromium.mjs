// Chromium, driven by Playwright.
import { chromium } from 'playwright-core';
import { findProgram } from './processes.mjs';
import { installVirtualClock } from './virtual-clock.mjs';

export const launchChromium = (args = []) => chromium.launch({
  executablePath: findProgram('chromium', 'CHROMIUM'),
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', ...args],
});

/**
 * Opens `url` in a fresh profile and waits for the game to start.
 *
 * - `virtual`: frames come only when the test calls `clock` (virtual-clock.mjs).
 * - `date`: the instant at which `Date` stands until `page.clock.setFixedTime` moves it.
 * - `init`: a function to run in the page before its own scripts.
 * - The rest are Playwright's context options.
 *
 * `page.errors` collects uncaught exceptions. Close it with `page.context().close()`.
 */
export async function openPage(browser, url, { virtual = true, date, init, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 844, height: 390 }, locale: 'en-US', ...options });
  if (date) await context.clock.setFixedTime(date);
  if (virtual) await context.addInitScript(installVirtualClock);
  if (init) await context.addInitScript(init);
  const page = await context.newPage();
  page.errors = [];
  page.on('pageerror', error => page.errors.push(error));
  await page.goto(url);
  // Polling by frames would wait for ever on a virtual clock.
  await page.waitForFunction(() => globalThis.onecave, null, { polling: 20 });
  return page;
}
