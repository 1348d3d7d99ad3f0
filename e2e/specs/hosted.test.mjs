// What players see of a host's decisions and limits, on a real server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium, onecave } from '../harness/index.mjs';
import { UPRIGHT, answer, api, enter, fly, newPlayer, newServer, press, realDay, runOf, sees, until, visit } from '../harness/player.mjs';

let browser, day;
before(async () => {
  day = await realDay();
  browser = await launchChromium();
});
after(() => browser.close());

const admin = (server, ...task) => JSON.parse(onecave('admin', ...task.map(String), '--database', server.database, '--json'));
const scores = async server => (await api(server, 'GET', `days/${day}/board`)).entries.map(entry => entry.score);

/** Has the host do something, and waits until the running server's board has these scores. */
async function decide(server, task, expected) {
  admin(server, ...task);
  for (let tries = 0; String(await scores(server)) !== String(expected); tries++) {
    assert.ok(tries < 400, `the board never followed ${task}`);
    await new Promise(resolve => setTimeout(resolve, 50));
  }
}

const comeBack = page => page.evaluate(() => dispatchEvent(new Event('online')));

test('an invite-only board takes a run once the code is typed, or comes in the link', async t => {
  const server = await newServer(t, { args: ['--no-rate-limit', '--invite-code', 'open-sesame'] });
  const ana = await newPlayer(t, browser, server.url);
  await fly(ana, runOf(day, 16));
  await press(ana, 'ask invite');
  await answer(ana, 'barley');
  await sees(ana, '.problem', /valid invite code/);
  assert.deepEqual(await scores(server), []);
  await answer(ana, 'open-sesame');
  await sees(ana, '[data-v=standing]', /#1 of 1/);

  const bo = await newPlayer(t, browser, `${server.url}?invite=open-sesame`);
  assert.equal(bo.url(), server.url);
  await fly(bo, runOf(day, 4));
  await sees(bo, '[data-v=standing]', /#2 of 2/);
});

test('a held best leaves the run before it standing, and is ranked once approved and unranked once hidden', async t => {
  const server = await newServer(t, { args: ['--no-rate-limit', '--hold-over', '55'] });
  const rival = await enter(server, 'Bot', runOf(day, 16));
  const page = await newPlayer(t, browser, server.url, { serviceWorkers: 'block' });
  await page.context().setOffline(true);
  const earlier = await fly(page, runOf(day, 4));
  const best = await fly(page, runOf(day, 40));
  await sees(page, '[data-v=standing]', /to send later/);
  await page.context().setOffline(false);
  await sees(page, '[data-v=standing]', /approval/);
  await sees(page, '[data-v=above]', /Bot/);
  assert.deepEqual(await scores(server), [rival.score, earlier]);

  const [{ run }] = admin(server, 'held').runs;
  await decide(server, ['approve', run], [best, rival.score]);
  await comeBack(page);
  await sees(page, '[data-v=standing]', /#1 of 2/);

  await decide(server, ['hide', run], [rival.score, earlier]);
  await comeBack(page);
  await sees(page, '[data-v=standing]', /#2 of 2/);
  await press(page, 'home', 'open history');
  await sees(page, '[data-v=picked-note]', new RegExp(`Best ${best} · Unranked`));
});

test('the link of a hidden run or a banned player says that it is gone, and still lets you fly', async t => {
  const server = await newServer(t);
  const [hidden, banned] = [await enter(server, 'Hidden', runOf(day, 16)), await enter(server, 'Banned', runOf(day, 4))];
  const page = await newPlayer(t, browser, hidden.link);
  await sees(page, '[data-v=rival]', /Hidden/);
  await decide(server, ['hide', admin(server, 'runs', hidden.id).runs[0].run], [banned.score]);
  await decide(server, ['ban', banned.id], []);
  for (const { link } of [hidden, banned]) {
    await visit(page, link);
    await sees(page, '.toast', /damaged or gone/);
  }
  await fly(page, runOf(day, 4));
  await sees(page, '[data-v=standing]', /#1 of 1/);

  await decide(server, ['ban', admin(server, 'board').runs[0].player], []);
  await fly(page, runOf(day, 16));
  await sees(page, '.toast', /banned/);
  await sees(page, '[data-v=standing]', /Unranked/);
});

test('a board of 111 is paged to its end with each player once, and the leader is a tap away', async t => {
  const server = await newServer(t);
  await enter(server, 'Leader', runOf(day, 40));
  await Promise.all(Array.from({ length: 109 }, (_, bot) => enter(server, `Bot ${bot}`, runOf(day, 16))));
  const page = await newPlayer(t, browser, server.url, { viewport: UPRIGHT });
  await fly(page, runOf(day, 4));
  await sees(page, '[data-v=standing]', /#111 of 111/);
  await press(page, 'open board');
  await sees(page, '#mine span', /^111$/);
  const listed = count => until(page, count => document.querySelectorAll('#entries li').length === count, count);
  for (const count of [20, 40, 60, 80, 100]) {
    await listed(count);
    await press(page, 'more');
  }
  await listed(111);
  assert.deepEqual(await page.locator('#entries span').allTextContents(), Array.from({ length: 111 }, (_, row) => `${row + 1}`));
  assert.equal(new Set(await page.locator('#entries bdi').allTextContents()).size, 111);
  assert.equal(await page.locator('#mine li, [data-do=more]:visible').count(), 0);
  await press(page, 'near');
  await sees(page, '#entries li:last-child span', /^111$/);

  await press(page, 'back', 'home', 'leader');
  await sees(page, '[data-v=rival]', /Leader/);
});

test('a run waits for as long as Retry-After asks', async t => {
  const server = await newServer(t);
  // The game counts seconds with an interval, which is here wound by hand.
  const init = () => { window.setInterval = tick => { window.tick = tick; }; };
  const page = await newPlayer(t, browser, server.url, { serviceWorkers: 'block', init });
  const wait = seconds => page.evaluate(async seconds => {
    const { send } = XMLHttpRequest.prototype;
    let sent = 0;
    XMLHttpRequest.prototype.send = function (body) { sent++; send.call(this, body); };
    for (let second = 0; second < seconds; second++) await window.tick();
    return sent;
  }, seconds);
  await page.route('**/runs', route => route.fulfill({ status: 503, headers: { 'retry-after': '30' }, json: { code: 'busy' } }), { times: 1 });
  await fly(page, runOf(day, 4));
  await sees(page, '[data-v=standing]', /to send later/);
  assert.equal(await wait(29), 0);
  assert.equal(await wait(1), 1);
  await sees(page, '[data-v=standing]', /#1 of 1/);
});
