// Offline play, updates, midnight, and storage that is shared or withheld.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { NOON, launchChromium, savedRun, scratch, serveStatic } from '../harness/index.mjs';
import { fly, newPlayer, press, runOf, sees, visit } from '../harness/player.mjs';

const DAY = '2027-01-02';
let browser;
before(async () => { browser = await launchChromium(); });
after(() => browser.close());

async function serve(t) {
  const site = await serveStatic();
  t.after(() => site.stop());
  return site;
}

const assetsIn = folder => readdirSync(folder).find(name => name.startsWith('assets-'));

/** A copy of a site as another version, in which the old version's files are gone. */
function nextVersion(folder, version) {
  const [next, old] = [scratch(), assetsIn(folder)];
  cpSync(folder, next, { recursive: true });
  renameSync(join(next, old), join(next, version));
  for (const file of ['index.html', 'sw.js', `${version}/boot.js`].map(name => join(next, name))) {
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(old, version));
  }
  return next;
}

/** Starts the game anew, and returns the versions that its files came from. */
async function restart(page) {
  const versions = new Set();
  page.on('request', request => request.url().match(/assets-\w+/)?.forEach(version => versions.add(version)));
  await visit(page);
  return [...versions];
}

/** Waits until the service worker has taken over with that version alone. */
const kept = (page, version) => page.evaluate(async version => {
  const isKept = async () => (await caches.keys()).map(name => name.split(' ').at(-1)).join() === version;
  while (!navigator.serviceWorker.controller || !await isKept()) await new Promise(resolve => setTimeout(resolve, 20));
}, version);

test('after one visit it starts with no network, on a later day and in the same language', async t => {
  const site = await serve(t);
  const page = await newPlayer(t, browser, site.url, { date: NOON, locale: 'de-DE' });
  await kept(page, assetsIn(site.folder));
  assert.deepEqual([...new Set(site.requests.flatMap(path => path.match(/lang\/.*/) ?? []))], ['lang/de.json']);
  const session = await page.context().newCDPSession(page);
  assert.deepEqual((await session.send('Page.getAppManifest')).errors, []);
  await session.send('Network.clearBrowserCache');
  await site.stop();

  await page.clock.setFixedTime('2027-03-05T08:00:00Z');
  await visit(page, `${site.url}?from=home`);
  await sees(page, '[data-v=date]', /5\. März/);
  assert.ok(await fly(page, runOf('2027-03-05', 12)) > 15);
});

test('a deploy never swaps in mid-run, and a start is all old or all new, offline too', async t => {
  const site = await serve(t);
  const old = assetsIn(site.folder);
  const page = await newPlayer(t, browser, site.url, { date: NOON });
  await kept(page, old);
  await page.evaluate(() => { clock.key(true); return clock.run(300); });
  site.folder = nextVersion(site.folder, 'assets-second');
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await kept(page, 'assets-second');
  await page.evaluate(() => { clock.key(false); return clock.run(5000, { hz: 5 }); });
  await sees(page, '.score');
  assert.equal(await page.getAttribute('script', 'src'), `${old}/boot.js`);
  assert.deepEqual(await restart(page), ['assets-second']);

  // A deploy that stopped half way must not replace the version that works.
  site.folder = nextVersion(site.folder, 'assets-third');
  rmSync(join(site.folder, 'assets-third/onecave_bg.wasm'));
  const state = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing?.state === 'installing') await new Promise(resolve => setTimeout(resolve, 20));
    return installing?.state ?? 'redundant';
  });
  assert.equal(state, 'redundant');
  await site.stop();
  assert.deepEqual(await restart(page), ['assets-second']);
  await sees(page, '[data-v=best]');
});

test('one instant is one cave in every time zone, and midnight brings the next without a reload', async t => {
  const site = await serve(t);
  for (const timezoneId of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    const page = await newPlayer(t, browser, site.url, { date: new Date(`${DAY}T23:59:50Z`), timezoneId });
    await sees(page, '[data-v=date]', /Jan 2/);
    await sees(page, '[data-v=countdown]', /00:00:09/);
    await page.keyboard.press('Space');
    await page.clock.setFixedTime('2027-01-03T00:00:05Z');
    await page.evaluate(() => clock.run(6000, { hz: 5 }));
    assert.equal((await savedRun(page)).day, DAY);
    await fly(page, { spans: [5] });
    assert.equal((await savedRun(page)).day, '2027-01-03');
  }
});

test('two tabs keep the better of their flights', async t => {
  const site = await serve(t);
  const first = await newPlayer(t, browser, site.url, { date: NOON });
  const second = await first.context().newPage();
  await visit(second, site.url);
  const best = new RegExp(`Best ${await fly(first, runOf(DAY, 12))}$`);
  await sees(second, '[data-v=best]', best);
  await fly(second, runOf(DAY, 3));
  await visit(first);
  await sees(first, '[data-v=best]', best);
});

test('blocked storage does not stop play', async t => {
  const site = await serve(t);
  const init = () => Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } });
  const page = await newPlayer(t, browser, site.url, { date: NOON, init });
  const score = await fly(page, runOf(DAY, 4));
  await sees(page, '.toast', /isn’t saving/);
  await press(page, 'watch');
  await sees(page, '#flight .tag', /Replay/);
  await page.evaluate(() => clock.run(9000, { hz: 5 }));
  await press(page, 'home');
  await sees(page, '[data-v=best]', new RegExp(`Best ${score}$`));
});
