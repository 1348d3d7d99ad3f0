// Flights for specs to fly, and what the game recorded of them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onecave, root, scratch } from './servers.mjs';

export const pinned = name => readFileSync(join(root, 'crates/game/tests/pinned', name), 'utf8');

/** Noon on a day that has a pinned flight. */
export const NOON = new Date('2027-01-02T12:00:00Z');

/** The first `seconds` of that day's pinned flight, ending on a hold. */
export function openingRun(seconds) {
  const { rules, day, spans } = JSON.parse(pinned('2027-01-02.json'));
  let ticks = 0;
  const count = spans.findIndex(span => (ticks += span) > seconds * 120);
  return { rules, day, spans: spans.slice(0, count | 1) };
}

/** The solver's flight of `day`, to at least `depth`. */
export function proof(day, depth) {
  const folder = scratch();
  onecave('prove', '--day', day, '--depth', String(depth), '--out', folder);
  return JSON.parse(readFileSync(join(folder, `${day}.json`), 'utf8'));
}

/** What `onecave verify` makes of a run. */
export function verify(run) {
  const file = join(scratch(), 'run.json');
  writeFileSync(file, JSON.stringify(run));
  return JSON.parse(onecave('verify', file, '--json'));
}

/** The last flight, as the run file that the game offers. `page` may be a WebDriver's. */
export const savedRun = page => page.evaluate(() => new Promise(resolve => {
  const download = document.querySelector('#download');
  download.addEventListener('click', event => {
    event.preventDefault();
    resolve(fetch(download.href).then(file => file.json()));
  }, { once: true });
  document.querySelector('[data-do=save-run]').click();
  setTimeout(resolve, 10_000, null);
}));
