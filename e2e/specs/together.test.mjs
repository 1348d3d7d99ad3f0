// Players who share, race, form a league and move to another device, with and without a server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { launchChromium, onecave, scratch, serveStatic, verify } from '../harness/index.mjs';
import { UPRIGHT, answer, api, enter, fly, newPlayer, newServer, press, realDay, runOf, sees, until, visit } from '../harness/player.mjs';

let browser, day;
before(async () => {
  day = await realDay();
  // Under this name a server on loopback is no secure context, like one on a LAN.
  browser = await launchChromium(['--host-resolver-rules=MAP cave.test 127.0.0.1', '--no-proxy-server']);
});
after(() => browser.close());

/** Desktop Chromium has no share sheet. This one notes what it is given, and whether a tap was still going on. */
function shareSheet() {
  navigator.canShare = () => true;
  navigator.share = async ({ text, files: [card] }) => {
    const inTap = window.event?.type === 'click';
    const { width, height } = await createImageBitmap(card);
    window.shared = { text, inTap, card: `${card.type} ${width} ${height}` };
  };
}

/** Names the player, flies, and shares. Returns the score and the link. */
async function flyAndShare(page, name) {
  await press(page, 'open settings', 'open profile', 'ask name');
  await answer(page, name);
  await sees(page, '[data-v=name]', new RegExp(name));
  await press(page, 'back', 'back');
  const run = runOf(day, 6);
  const score = await fly(page, run);
  assert.equal(score, verify(run).score);
  await until(page, () => !/Sending/.test(document.body.innerText));
  await press(page, 'share', 'send');
  const { text, inTap, card } = await (await until(page, () => window.shared)).jsonValue();
  assert.deepEqual([inTap, card], [true, 'image/png 1200 630']);
  assert.ok(text.startsWith(`I scored ${score} in Onecave`) && text.length < 2000, text);
  return { score, link: text.split('\n')[1] };
}

async function raceAndWin(page, name, score) {
  await sees(page, '[data-do=alone]', new RegExp(`${name}.${score}$`));
  const won = await fly(page, runOf(day, 16));
  await sees(page, '.versus', new RegExp(`You beat .${name}`));
  await sees(page, '[data-v=announce]', new RegExp(`Score ${won}`));
  return won;
}

const rows = page => page.locator('#entries button').evaluateAll(all => all.map(row => row.innerText.split('\n').join(' ')));

test('one player shares, and another opens the link, races the ghost and sees both on the board', async t => {
  const server = await newServer(t);
  const ana = await newPlayer(t, browser, server.url, { init: shareSheet });
  const { score, link } = await flyAndShare(ana, 'Ana');
  assert.match(link, /\/\?c=[a-z0-9]+$/i);

  const bo = await newPlayer(t, browser, link, { viewport: UPRIGHT });
  await sees(bo, '[data-do="ask restore"]', /I already play/);
  const won = await raceAndWin(bo, 'Ana', score);
  await sees(bo, '[data-v=standing]', /#1 of 2/);
  await press(bo, 'open board', 'ask name');
  await answer(bo, 'Bo');
  await sees(bo, '#entries .me', /Bo/);
  assert.deepEqual(await rows(bo), [`1 Bo ${won}`, `2 Ana ${score}`]);

  await press(ana, 'back', 'open board', 'race 0');
  await sees(ana, '[data-v=rival]', /Bo/);
});

test('the same from the static export, where the link carries the ghost', async t => {
  const folder = scratch();
  onecave('export', folder);
  const site = await serveStatic({ folder });
  t.after(() => site.stop());
  const ana = await newPlayer(t, browser, site.url, { init: shareSheet });
  const { score, link } = await flyAndShare(ana, 'Ana');
  assert.match(link, /\/games\/cave\/#g=[a-z0-9]+$/);

  const bo = await newPlayer(t, browser, link.slice(0, -9), { viewport: UPRIGHT });
  await sees(bo, '.toast', /damaged/);
  await visit(bo, link);
  await raceAndWin(bo, 'Ana', score);
  assert.deepEqual(site.requests.filter(path => path.includes('/api/')), []);

  await press(ana, 'back', 'home', 'open settings', 'open profile');
  const [saved] = await Promise.all([ana.waitForEvent('download'), press(ana, 'export')]);
  const other = await newPlayer(t, browser, site.url);
  await other.setInputFiles('#file', { name: 'save.txt', mimeType: 'text/plain', buffer: readFileSync(await saved.path()) });
  await sees(other, '[data-v=best]', new RegExp(`Best ${score}`));
});

test('over plain http, play and submission work, and sharing selects the link', async t => {
  const server = await newServer(t);
  const page = await newPlayer(t, browser, server.url.replace('127.0.0.1', 'cave.test'));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await fly(page, runOf(day, 4));
  await sees(page, '[data-v=standing]', /#1 of 1/);
  await press(page, 'share', 'copy message');
  await sees(page, '.toast', /Copy the selected text/);
  assert.match(await page.evaluate(() => getSelection().toString()), /\?c=\w+$/);
});

test('a league is made, joined by link and kept by its owner; a code restores it and deleting ends it', async t => {
  const server = await newServer(t);
  const ana = await newPlayer(t, browser, server.url);
  const score = await fly(ana, runOf(day, 5));
  await sees(ana, '[data-v=standing]', /#1 of 1/);
  await press(ana, 'open board', 'ask league');
  await answer(ana, '<b>Moles</b>');
  const invite = await sees(ana, '#league-link');

  const bo = await newPlayer(t, browser, invite);
  await sees(bo, '[data-v=question]', /Join .<b>Moles<\/b>/);
  await answer(bo);
  await sees(bo, '[data-v=board-note]', /2 players/);
  await press(ana, 'ask renew');
  await answer(ana);
  await until(ana, old => document.querySelector('#league-link').value !== old, invite);
  await press(ana, 'remove 1');
  await answer(ana);
  await until(ana, () => document.querySelectorAll('#members li').length === 1);
  await visit(bo, invite);
  await sees(bo, '.toast', /invite is damaged or expired/);

  await press(ana, 'back', 'back', 'home', 'open settings', 'open profile', 'open recovery');
  await until(ana, () => document.querySelector('#qr').naturalWidth > 0);
  const phone = await newPlayer(t, browser, `${server.url}#recover=${await sees(ana, '#code')}`);
  await answer(phone);
  await sees(phone, '[data-v=best]', new RegExp(`Best ${score}`));
  await sees(phone, '[data-v=streak]', /1-day/);
  await press(phone, 'open board');
  await sees(phone, '#leagues', /Moles/);
  await press(phone, 'back', 'open settings', 'open profile', 'ask delete');
  await answer(phone);
  await sees(phone, '.toast', /deleted/);
  assert.equal((await api(server, 'GET', `days/${day}/board`)).players, 0);
});

test('a wrong clock is corrected, and a run flown while the server is away is sent when it is back', async t => {
  const server = await newServer(t);
  await enter(server, 'דנה', runOf(day, 16));
  const page = await newPlayer(t, browser, server.url, { date: new Date(Date.now() - 100 * 86_400_000) });
  const written = new Date(day).toLocaleDateString('en-US', { timeZone: 'UTC', month: 'short', day: 'numeric' });
  await sees(page, '[data-v=date]', new RegExp(`^${written} `));
  await server.stop();
  const score = await fly(page, runOf(day, 4));
  await sees(page, '[data-v=standing]', /to send later/);

  await newServer(t, server);
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await sees(page, '[data-v=standing]', /#2 of 2/);
  await sees(page, '[data-v=above]', /דנה/);
  assert.equal((await api(server, 'GET', `days/${day}/board`)).entries[1].score, score);
});
