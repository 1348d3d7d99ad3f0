// The button, pauses and idleness, through the browser's real input events.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { NOON, launchChromium, openPage, savedRun, serveStatic, verify } from '../harness/index.mjs';

let browser, site;
before(async () => { [browser, site] = await Promise.all([launchChromium(), serveStatic()]); });
after(() => Promise.all([browser.close(), site.stop()]));

async function open(t, options) {
  const page = await openPage(browser, site.url, { date: NOON, viewport: { width: 640, height: 360 }, ...options });
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(page.errors, []);
  });
  return page;
}

/** 100 ms is 12 ticks. */
const wait = (page, ms) => page.evaluate(ms => clock.run(ms), ms);
const screen = page => page.evaluate(() => document.querySelector('.screen:not([hidden])').id);

/** Flies on to the crash, and no further. */
const crash = page => page.evaluate(() => clock.until(() => !document.querySelector('#result').hidden));

/** The lengths of the holds in the flight, once it has ended. */
async function holds(page) {
  await crash(page);
  const run = await savedRun(page);
  assert.equal(verify(run).distance, run.distance);
  return run.spans.filter((_, index) => index % 2 === 0);
}

test('keys: repeats add nothing, the last release ends the hold, and a tap between frames counts', async t => {
  const page = await open(t);
  for (const [action, key] of [['down', 'Space'], ['down', 'Space'], ['down', 'ArrowUp'], ['up', 'Space'], ['up', 'ArrowUp']]) {
    await page.keyboard[action](key);
    await wait(page, 50);
  }
  await page.keyboard.press('Enter');
  assert.deepEqual(await holds(page), [24, 1]);
});

test('in flight, Space neither scrolls nor presses the focused button', async t => {
  const page = await open(t);
  assert.equal(await page.evaluate(() => clock.key(true, { code: 'KeyQ' })), false);
  await page.keyboard.press('Space');
  await wait(page, 100);
  await page.focus('[data-do=pause]');
  await page.keyboard.press('Space');
  await wait(page, 100);
  assert.equal(await screen(page), 'flight');
  assert.equal(await page.evaluate(() => clock.key(true, { repeat: true })), true);
  assert.deepEqual(await holds(page), [1, 1]);
});

test('the mouse flies from any corner, a long press opens no menu, and controls stay controls', async t => {
  const page = await open(t);
  const prevents = type => page.evaluate(type => clock.send(new MouseEvent(type, { bubbles: true, cancelable: true })), type);
  assert.equal(await prevents('contextmenu'), false);
  await page.mouse.move(3, 357);
  await page.mouse.down();
  await wait(page, 100);
  for (const type of ['contextmenu', 'selectstart', 'touchstart']) assert.equal(await prevents(type), true, type);
  await page.mouse.up();
  await wait(page, 100);
  await page.click('[data-do=pause]');
  assert.equal(await screen(page), 'paused');
  await page.mouse.click(3, 3);
  assert.deepEqual(await holds(page), [12]);
});

test('touch: the last finger ends the hold, and so does a cancelled touch', async t => {
  const page = await open(t, { hasTouch: true, isMobile: true });
  const cdp = await page.context().newCDPSession(page);
  const [left, right] = [{ id: 1, x: 10, y: 180 }, { id: 2, x: 630, y: 180 }];
  const touches = [['Start', [left]], ['Start', [left, right]], ['End', [left]], ['End', []], ['Start', [left]], ['Cancel', []]];
  for (const [type, touchPoints] of touches) {
    await cdp.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    await wait(page, 50);
  }
  assert.deepEqual(await holds(page), [18, 6]);
});

const interruptions = {
  'losing the focus': () => dispatchEvent(new Event('blur')),
  'hiding the tab': () => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    delete document.hidden;
  },
  'a stall': () => {
    clock.skip(3000);
    clock.key(false);
    return clock.frame();
  },
};
for (const [name, interrupt] of Object.entries(interruptions)) {
  test(`${name} pauses and releases, and resuming counts in`, async t => {
    const page = await open(t);
    await page.keyboard.down('Space');
    await wait(page, 100);
    await page.evaluate(interrupt);
    await wait(page, 60_000);
    assert.equal(await screen(page), 'paused');
    assert.equal(await page.evaluate(() => clock.wantsFrame()), false);

    await page.keyboard.press('KeyP');
    const counts = [];
    for (let count = 0; count < 4; count++) {
      counts.push(await page.textContent('#count'));
      await wait(page, 550);
    }
    assert.deepEqual(counts, ['3', '2', '1', '']);
    // The picture is always one tick ahead of the clock.
    assert.deepEqual(await holds(page), [13]);
  });
}

test('the tapping that caused a crash skips nothing, even on a button; one press then retries', async t => {
  const page = await open(t);
  await page.keyboard.press('Space');
  await crash(page);
  await page.keyboard.press('Space');
  await page.click('#result [data-do=fly]');
  await page.click('#result [data-do=home]');
  assert.equal(await screen(page), 'result');
  await wait(page, 330);
  await page.keyboard.down('Space');
  assert.equal(await screen(page), 'flight');
});

test('a gamepad starts, flies, pauses and rumbles', async t => {
  const page = await open(t);
  const hold = async (...down) => {
    await page.evaluate(down => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) }));
      const vibrationActuator = { playEffect: (_, effect) => { window.rumble = effect; } };
      const pad = { buttons, axes: [0, 0], timestamp: clock.now(), vibrationActuator };
      navigator.getGamepads = () => [null, pad];
      dispatchEvent(new Event('gamepadconnected'));
    }, down);
    await wait(page, 100);
  };
  for (const down of [[], [0], [0, 7], [], [9], []]) await hold(...down);
  assert.equal(await screen(page), 'paused');
  await hold(9);
  assert.deepEqual(await holds(page), [24]);
  assert.ok(await page.evaluate(() => rumble.duration) >= 100);
});

test('the title and the result come to rest and ask for no frames', async t => {
  const page = await open(t);
  const restsAfter = async ms => {
    await page.evaluate(ms => clock.run(ms, { hz: 2 }), ms);
    return !await page.evaluate(() => clock.wantsFrame());
  };
  assert.equal(await restsAfter(2000), false);
  assert.equal(await restsAfter(20_000), true);
  await page.keyboard.press('Space');
  await crash(page);
  assert.equal(await restsAfter(500), false);
  assert.equal(await restsAfter(10_000), true);
});

test('a click on the Fly button starts one flight, with a tap', async t => {
  const page = await open(t);
  await page.click('#title [data-do=fly]');
  assert.deepEqual(await holds(page), [1]);
});
