// What a player does and sees, for the specs of the menus.
import assert from 'node:assert/strict';
import { openPage } from './chromium.mjs';
import { proof } from './flights.mjs';
import { serveGame } from './servers.mjs';

export const UPRIGHT = { width: 360, height: 640 };
export const SIDEWAYS = { width: 667, height: 331 };
export const DESKTOP = { width: 1280, height: 720 };

/** A server's day is the real one, so a spec that would straddle midnight waits for the new day. */
export async function realDay() {
  const left = 86_400_000 - Date.now() % 86_400_000;
  if (left < 180_000) await new Promise(resolve => setTimeout(resolve, left + 1000));
  return new Date().toISOString().slice(0, 10);
}

const proofs = new Map();

/**
 * The solver's flight of `day`, which crashes after so many `presses`. From 17 on, a server takes a
 * second player's for a copy, and holds it.
 */
export function runOf(day, presses) {
  if (!proofs.has(day)) proofs.set(day, proof(day, 20_000));
  const { rules, spans } = proofs.get(day);
  return { rules, day, spans: spans.slice(0, presses * 2 - 1) };
}

/** A player with a fresh profile, who must meet no exception and no refusal by the security policy. */
export async function newPlayer(t, browser, url, options) {
  const page = await openPage(browser, url, { viewport: SIDEWAYS, reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(20_000);
  page.on('console', line => /Content Security/.test(line.text()) && page.errors.push(line.text()));
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(page.errors, []);
  });
  return page;
}

/** A server that ends with the test. */
export async function newServer(t, options) {
  const server = await serveGame(options);
  t.after(() => server.stop());
  return server;
}

/** Waits until `check(argument)` holds in the page. */
export const until = (page, check, argument) => page.waitForFunction(check, argument, { polling: 20 });

/** Waits until something in sight that `selector` matches has text that `pattern` matches, and returns the text. */
export async function sees(page, selector, pattern = /./) {
  const found = until(page, ([selector, source]) => [...document.querySelectorAll(selector)]
    .filter(element => element.checkVisibility())
    .map(element => element.value || element.textContent)
    .find(text => new RegExp(source).test(text)), [selector, pattern.source]);
  return (await found.catch(async () => {
    assert.fail(`no ${selector} with ${pattern} in:\n${await page.evaluate(() => document.body.innerText)}`);
  })).jsonValue();
}

/** Presses the controls for each action in turn, with the real mouse. */
export async function press(page, ...actions) {
  for (const action of actions) {
    const scope = await page.evaluate(() => document.querySelector('dialog').open) ? 'dialog' : 'main';
    await page.locator(`${scope} button[data-do="${action}"]:visible:enabled`).first().click();
  }
}

/** Types the answer to the open question. */
export async function answer(page, text) {
  if (text) await page.fill('#answer', text);
  await page.click('#ask .main');
}

/**
 * Flies a run to its result, and returns the score shown. The last fall takes nearly four seconds
 * in some caves, and a retry is refused for a moment after that.
 */
export async function fly(page, { spans }) {
  await page.evaluate(spans => clock.fly(spans, { hz: 5, after: 6000 }), spans);
  return Number(await sees(page, '.score'));
}

/** Reloads, or goes to another address, and waits for the game. */
export async function visit(page, url) {
  await (url ? page.goto(url) : page.reload());
  await until(page, () => globalThis.onecave);
}

/** Calls a server's API. */
export async function api(server, method, path, body, token) {
  const headers = { 'content-type': 'application/json', ...token && { authorization: `Bearer ${token}` } };
  const response = await fetch(`${server.url}api/v1/${path}`, { method, headers, ...body && { body: JSON.stringify(body) } });
  assert.ok(response.ok, `${method} ${path}: ${response.status}`);
  return response.json();
}

/** Puts a bot with that name on the board. */
export async function enter(server, name, run) {
  const player = await api(server, 'POST', 'players', { name });
  return { ...player, ...await api(server, 'POST', 'runs', run, player.token) };
}
