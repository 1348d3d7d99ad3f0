// A walk through every screen and sheet, for the specs that check them all.
import { answer, api, enter, fly, press, runOf, sees, until } from './player.mjs';

const NAMES = ['Wolfeschlegelsteinhausen', 'דנה', 'ゆうき', 'Ana', 'محمد', 'Zoë'];

/** Fills a server's board with bots: a leader, and 23 who tie. */
export async function crowd(server, day) {
  const bots = [];
  for (let bot = 0; bot < 24; bot++) bots.push(await enter(server, NAMES[bot] ?? (bot === 23 ? NAMES[0] : undefined), runOf(day, bot ? 16 : 60)));
  return bots;
}

/** Each sheet: the actions that lead to it, and what shows that it has loaded. */
const SHEETS = {
  board: [['open board', 'league '], '#mine li'],
  'league table': [['open board', 'league-1', 'week'], '#entries li'],
  league: [['open board', 'league-1', 'open league'], '#members li'],
  history: [['open history']],
  practice: [['open practice']],
  share: [['share'], '[data-do=save-card]:enabled'],
  settings: [['open settings']],
  language: [['open language']],
  help: [['open help']],
  install: [['open install']],
  profile: [['open profile']],
  recovery: [['open recovery'], '#qr:not([hidden])'],
  restore: [['ask restore']],
  delete: [['ask delete']],
};

/** Runs in the page. */
async function openSheet([actions, loaded = 'dialog']) {
  document.querySelector('dialog').click();
  for (const action of actions) {
    document.querySelector(action === 'league-1' ? '#leagues > :last-child' : `[data-do="${action}"]`).click();
  }
  for (let tries = 0; !document.querySelector(loaded); tries++) {
    if (tries > 3000) throw new Error(`${actions} never showed ${loaded}`);
    await new Promise(resolve => setTimeout(resolve, 5));
  }
}

/**
 * Calls `inspect(name)` on each screen and sheet of `page`, a new player's who has opened the link of
 * `bots[0]`. `repeat(look)` may look at each screen, and at all the sheets, as often as it likes.
 */
export async function tour(page, server, day, bots, inspect, repeat = look => look()) {
  const look = name => repeat(() => inspect(name));
  await sees(page, '[data-v=rival]');
  await look('challenge');
  await page.keyboard.press('Space');
  await page.evaluate(() => clock.run(400));
  await look('flight');
  await press(page, 'pause');
  await look('paused');
  await press(page, 'quit');
  await until(page, () => document.querySelector('[data-v=above]').textContent);
  await look('first result');
  // The fullest result: a new best, a rival, a medal, things newly met, and held as the leader's copy.
  await fly(page, runOf(day, 40));
  await sees(page, '[data-v=standing]', /^[^…]+$/);
  await look('result');

  await press(page, 'open board', 'ask league');
  await answer(page, 'Tuesday Night Spelunkers');
  const invite = new URL(await sees(page, '#league-link')).searchParams.get('join');
  for (const bot of bots.slice(0, 4)) await api(server, 'POST', `invites/${invite}`, null, bot.token);
  await repeat(async () => {
    for (const [name, sheet] of Object.entries(SHEETS)) {
      await page.evaluate(openSheet, sheet);
      await inspect(name);
    }
  });
  await press(page, 'back', 'home');
  await look('title with a rival');
  await press(page, 'open practice', 'practise-crash');
  await look('start of practice');
  await press(page, 'today', 'alone');
  await sees(page, '[data-v=leader]');
  await look('title');
}
