// Every screen, for everyone: axe-core, sixteen languages, notches, keyboard and gamepad.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, test } from 'node:test';
import axe from 'axe-core';
import { NOON, launchChromium, root, serveGame } from '../harness/index.mjs';
import { SIDEWAYS, UPRIGHT, fly, newPlayer, press, realDay, runOf, sees } from '../harness/player.mjs';
import { crowd, tour } from '../harness/tour.mjs';

const LANGUAGES = readdirSync(join(root, 'crates/web/site/lang')).map(file => file.slice(0, -5));
let browser, server, day, bots;
before(async () => {
  day = await realDay();
  [browser, server] = await Promise.all([launchChromium(), serveGame()]);
  bots = await crowd(server, day);
});
after(() => Promise.all([browser.close(), server.stop()]));

async function violations(page) {
  if (!await page.evaluate(() => 'axe' in window)) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ rules: { 'target-size': { enabled: true } }, resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.target}`));
  });
}

for (const [how, options] of [
  ['upright', { viewport: UPRIGHT }],
  ['sideways, in Arabic and high contrast', { viewport: SIDEWAYS, locale: 'ar-EG', contrast: 'more' }],
]) {
  test(`axe-core finds nothing on any screen, ${how}`, async t => {
    const page = await newPlayer(t, browser, bots[0].link, options);
    assert.equal(await page.locator('.contrast').count(), options.contrast ? 1 : 0);
    const found = [];
    await tour(page, server, day, bots, async name => found.push(...(await violations(page)).map(fault => `${name}: ${fault}`)));
    assert.deepEqual(found, []);
    await page.evaluate(() => { document.querySelector('#title .fly').textContent = ''; });
    assert.match((await violations(page)).join(), /button-name/);
  });
}

/** Runs in the page. What is cut off, spills out of its box, or lies outside the safe area. */
function overflows({ top = 0, right = 0, bottom = 0, left = 0 }) {
  const scope = document.querySelector('dialog[open] .card') ?? document.querySelector('.screen:not([hidden])');
  const isSheet = scope.matches('.card');
  return [...scope.querySelectorAll('button, input, p, h1, h2, li, span, b, label, .sheet')].filter(element => {
    if (!element.checkVisibility() || element.closest('.unseen, #chart')) return false;
    const box = element.getBoundingClientRect();
    // A sheet scrolls up and down; a screen is the button, so it must fit.
    const scrolls = isSheet && !element.matches('.sheet, header *');
    return (!element.matches('input:not(#code)') && element.scrollWidth > element.clientWidth + 1)
      || box.left < left - 1 || box.right > innerWidth - right + 1
      || (!scrolls && (box.top < top - 1 || box.bottom > innerHeight - bottom + 1));
  }).map(element => element.textContent.trim().slice(0, 30) || element.className);
}

/** Runs in the page. */
async function speak(language) {
  document.querySelector(`[data-do="language ${language}"]`).click();
  for (let tries = 0; document.documentElement.lang !== language; tries++) {
    if (tries > 3000) throw new Error(`${language} never loaded`);
    await new Promise(resolve => setTimeout(resolve, 2));
  }
}

/** Gives every cave and archetype the longest name that its language has, so that any day is the worst. */
async function withLongestNames(route) {
  const phrases = JSON.parse(readFileSync(join(root, 'crates/web/site/lang', basename(route.request().url()))));
  const keys = Object.keys(phrases);
  for (const [first, last] of [['amber', 'rose-quartz'], ['classic', 'coin-rush']]) {
    const group = keys.slice(keys.indexOf(first), keys.indexOf(last) + 1);
    assert.ok(group.length > 3);
    const [longest] = group.map(key => phrases[key]).sort((a, b) => b.length - a.length);
    for (const key of group) phrases[key] = longest;
  }
  await route.fulfill({ json: phrases });
}

for (const [held, viewport, insets] of [
  ['upright', UPRIGHT, { top: 24, bottom: 12 }],
  ['sideways', SIDEWAYS, { left: 44, right: 44, bottom: 12 }],
]) {
  test(`in every language, everything fits the safe area of a small phone held ${held}`, async t => {
    const page = await newPlayer(t, browser, bots[0].link, { viewport, serviceWorkers: 'block' });
    await (await page.context().newCDPSession(page)).send('Emulation.setSafeAreaInsetsOverride', { insets });
    await page.route('**/lang/*.json', withLongestNames);
    // Only the layout matters here, and painting it is the slow part.
    await page.evaluate(() => { document.documentElement.style.opacity = 0; });
    const found = [];
    let language;
    const inspect = async name => {
      const faults = await page.evaluate(overflows, insets);
      if (faults.length) found.push(`${name}, ${language}: ${faults.join(' | ')}`);
    };
    await tour(page, server, day, bots, inspect, async look => {
      for (language of LANGUAGES) {
        await page.evaluate(speak, language);
        await look();
      }
      await page.evaluate(speak, 'en');
    });
    assert.deepEqual(found, []);
    await page.evaluate(() => { document.querySelector('#title .fly').textContent = 'W'.repeat(40); });
    assert.notDeepEqual(await page.evaluate(overflows, insets), []);
  });
}

for (const [viewport, lines] of [[{ width: 375, height: 553 }, 2], [UPRIGHT, 3], [{ width: 412, height: 915 }, 5]]) {
  test(`at ${viewport.width} x ${viewport.height}, the fullest result explains ${lines} things and leaves the floor of the cave in sight`, async t => {
    const page = await newPlayer(t, browser, bots[0].link, { viewport });
    await sees(page, '[data-v=rival]');
    await fly(page, runOf(day, 60));
    await sees(page, '[data-v=standing]', /approval/);
    assert.equal(await page.locator('#met li').count(), lines);
    const { y } = await page.locator('#result .below').boundingBox();
    assert.ok(y >= viewport.height / 2 + viewport.width / 4, `the buttons start at ${y}`);
  });
}

test('Arabic is the default of an Arabic browser, right to left, and the cave is not mirrored', async t => {
  const page = await newPlayer(t, browser, server.url, { locale: 'ar-EG' });
  await sees(page, '[data-v=countdown]', /[٠-٩]{2}:/);
  assert.doesNotMatch(await sees(page, '[data-v=date]'), /·/, 'beside Arabic digits a dot reads as a zero');
  assert.equal(await page.getAttribute('html', 'dir'), 'rtl');
  const { x } = await page.locator('#title .fly').boundingBox();
  assert.ok(x > SIDEWAYS.width / 2, 'the menu covers the ship');
  const view = await page.evaluate(() => getComputedStyle(document.querySelector('#view')).direction);
  assert.equal(view, 'ltr');
});

test('the calendar starts its weeks where the player does', async t => {
  for (const [locale, weekdays, column] of [['en-US', 'SMTWTFS', 5], ['en-GB', 'MTWTFSS', 4]]) {
    const page = await newPlayer(t, browser, server.url, { locale, date: NOON });
    await press(page, 'open history');
    assert.equal(await sees(page, '#weekdays'), weekdays);
    // 1 January 2027 is a Friday.
    const [heading, first] = await Promise.all([`#weekdays > :nth-child(${column + 1})`, '#calendar > :first-child'].map(cell => page.locator(cell).boundingBox()));
    assert.equal(Math.round(first.x), Math.round(heading.x));
  }
});

test('the turned view lays an upright phone out sideways, and is remembered', async t => {
  const page = await newPlayer(t, browser, server.url, { viewport: UPRIGHT });
  const size = () => page.evaluate(() => ['clientWidth', 'clientHeight'].map(side => document.querySelector('#view')[side]));
  assert.deepEqual(await size(), [360, 640]);
  await press(page, 'turn');
  await page.reload();
  await sees(page, '#title .fly');
  assert.deepEqual(await size(), [640, 360]);
  assert.deepEqual(await page.evaluate(overflows, {}), []);
});

test('a click outside a sheet closes it, and a selection that ends outside does not', async t => {
  const page = await newPlayer(t, browser, server.url);
  await press(page, 'open practice');
  await page.hover('#depth');
  await page.mouse.down();
  await page.mouse.move(3, 3);
  await page.mouse.up();
  assert.ok(await page.isVisible('#depth'));
  await page.mouse.click(3, 3);
  assert.ok(await page.isHidden('#depth'));
});

const focused = page => page.evaluate(() => document.activeElement.dataset.do ?? document.activeElement.id);
const musicIsOn = page => page.getAttribute('[data-do="toggle music"]', 'aria-checked');

test('the menus work by keyboard', async t => {
  const page = await newPlayer(t, browser, server.url);
  const keys = async (...all) => { for (const key of all) await page.keyboard.press(key); };
  await keys('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter', 'Tab', 'Tab', 'Space');
  assert.equal(await musicIsOn(page), 'false');
  await keys('Escape');
  assert.equal(await focused(page), 'title');
  await keys('Space');
  await sees(page, '.hint', /Hold to climb/);
  await keys('Escape');
  await press(page, 'quit', 'watch');
  await sees(page, '#flight .tag', /Replay/);
  await keys('Escape');
  await sees(page, '.score');
  await press(page, 'open practice');
  await keys('Escape');
  assert.equal(await focused(page), 'result');
  await keys('Escape');
  await sees(page, '#title .fly');
});

test('the menus work by gamepad', async t => {
  const page = await newPlayer(t, browser, server.url);
  const [A, B, UP, DOWN] = [0, 1, 12, 13];
  const push = (...buttons) => page.evaluate(async buttons => {
    dispatchEvent(new Event('gamepadconnected'));
    for (const down of buttons.flatMap(button => [button, -1])) {
      const all = Array.from({ length: 16 }, (_, index) => ({ pressed: index === down }));
      navigator.getGamepads = () => [{ buttons: all, axes: [0, 0], timestamp: 0 }];
      await clock.run(100);
    }
  }, buttons);
  await push(UP);
  assert.equal(await focused(page), 'open settings');
  await push(A, DOWN, DOWN, A);
  assert.equal(await musicIsOn(page), 'false');
  await push(B, A);
  await sees(page, '.hint');
});
