// Renders the sound of real flights offline. ONECAVE_WAV=FILE keeps the first, to listen to.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { NOON, launchChromium, openPage, openingRun, serveStatic } from '../harness/index.mjs';

let browser, site;
before(async () => { [browser, site] = await Promise.all([launchChromium(), serveStatic()]); });
after(() => Promise.all([browser.close(), site.stop()]));

const RATE = 24_000;

/** Runs in the page. The game gets an offline context whose time is the virtual clock's. */
function recordSound() {
  window.vibrations = [];
  navigator.vibrate = ms => window.vibrations.push(ms);
  window.AudioContext = class extends OfflineAudioContext {
    born = clock.now();
    running = false;
    constructor() {
      super(2, window.seconds * 24_000, 24_000);
      window.speaker = this;
    }
    get currentTime() { return (clock.now() - this.born) / 1000; }
    get state() { return this.running ? 'running' : 'suspended'; }
    async resume() { this.running = true; }
    async suspend() { this.running = false; }
  };
}

async function open(t, seconds, switchedOff = []) {
  const page = await openPage(browser, site.url, { date: NOON, init: recordSound, viewport: { width: 480, height: 270 } });
  t.after(() => page.context().close());
  await page.evaluate(({ seconds, switchedOff }) => {
    window.seconds = seconds;
    for (const name of switchedOff) document.querySelector(`[data-do="toggle ${name}"]`).click();
  }, { seconds, switchedOff });
  return page;
}

/** Flies for `seconds`, crashes, and returns the page and its left channel. */
async function record(t, seconds, switchedOff) {
  const page = await open(t, seconds + 7, switchedOff);
  const encoded = await page.evaluate(async spans => {
    await clock.fly(spans, { after: 7000 });
    const sound = await window.speaker?.startRendering();
    return new Uint8Array(sound?.getChannelData(0).buffer ?? 0).reduce((text, byte) => text + String.fromCharCode(byte), '');
  }, openingRun(seconds).spans);
  assert.deepEqual(page.errors, []);
  return { page, wave: new Float32Array(Uint8Array.from(Buffer.from(encoded, 'latin1')).buffer) };
}

const peak = wave => wave.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
const loudness = (wave, from, to) => {
  const part = wave.subarray(from * RATE, to * RATE);
  return Math.sqrt(part.reduce((sum, value) => sum + value * value, 0) / part.length);
};

function assertHealthy(wave, seconds) {
  assert.ok(peak(wave) < 0.9, `it peaks at ${peak(wave)}`);
  for (let at = 0; at < seconds; at += 0.5) assert.ok(loudness(wave, at, at + 0.5) > 0.005, `it is silent at ${at} s`);
}

function asWav(wave) {
  const words = [0x46464952, 36 + wave.byteLength, 0x45564157, 0x20746d66, 16, 0x10003, RATE, 4 * RATE, 0x200004, 0x61746164, wave.byteLength];
  return Buffer.concat([Buffer.from(Uint32Array.from(words).buffer), Buffer.from(wave.buffer)]);
}

test('a flight is never silent, never clips, builds, and dies away after the crash', async t => {
  const { page, wave } = await record(t, 30);
  if (process.env.ONECAVE_WAV) writeFileSync(process.env.ONECAVE_WAV, asWav(wave));
  assertHealthy(wave, 30);
  assert.throws(() => assertHealthy(wave.map(value => value * 5), 30), /peaks/);
  assert.throws(() => assertHealthy(wave.slice().fill(0, RATE, 2 * RATE), 30), /silent/);
  assert.ok(loudness(wave, 24, 30) > 1.15 * loudness(wave, 0.5, 2.5));
  assert.ok(loudness(wave, 36, 37) < 0.0005);
  assert.equal(await page.evaluate(() => speaker.state), 'suspended');
  assert.ok(await page.evaluate(() => vibrations.at(-1)) >= 100);
});

/** Runs in the page. Notes when each note is to start, and the speed at which its sample is played. */
function recordNotes() {
  window.notes = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (at) {
    window.notes.push({ at, rate: this.playbackRate.value });
    start.call(this, at);
  };
}

test('the music slows and flattens under a slow coin, and recovers', async t => {
  const page = await open(t, 1, ['effects']);
  await page.evaluate(recordNotes);
  await page.evaluate(spans => clock.fly(spans, { after: 0 }), openingRun(19).spans);
  const notes = await page.evaluate(() => window.notes);
  // A bar opens with its chord, root first, and the chords repeat every four bars.
  const bars = notes.filter(({ at }, index) => notes[index - 1]?.at !== at && notes[index + 3]?.at === at);
  const length = bar => bars[bar + 1].at - bars[bar].at;
  // This flight takes a slow coin late in bar 4, and it wears off in bar 6.
  for (const bar of [3, 7]) assert.ok(Math.abs(length(bar) / length(1) - 1) < 0.01, `bar ${bar} is out of time`);
  assert.ok(length(5) > 1.05 * length(1));
  assert.ok(bars[5].rate < 0.9 * bars[1].rate);
  assert.equal(bars[7].rate, bars[3].rate);
});

test('music, effects and vibration each have their own switch', async t => {
  const music = await record(t, 3, ['effects', 'vibration']);
  assertHealthy(music.wave, 3);
  assert.deepEqual(await music.page.evaluate(() => vibrations), []);
  const effects = await record(t, 3, ['music']);
  assert.ok(peak(effects.wave) > 1.3 * peak(music.wave), 'the crash is the loudest thing, and is an effect');
  const neither = await record(t, 3, ['music', 'effects']);
  assert.equal(neither.wave.length, 0);
});

test('after an interruption, the end of the next touch brings the sound back', async t => {
  const page = await open(t, 1);
  assert.equal(await page.evaluate(() => 'speaker' in window), false, 'nothing sounds before a gesture');
  await page.keyboard.press('Space');
  const state = await page.evaluate(async () => {
    await speaker.suspend();
    await clock.run(200);
    const interrupted = speaker.state;
    clock.send(new Event('touchend', { bubbles: true }));
    return [interrupted, speaker.state];
  });
  assert.deepEqual(state, ['suspended', 'running']);
});
