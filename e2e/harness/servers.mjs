// The `onecave` command, and servers on loopback.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { answers, freePort, start } from './processes.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const binary = process.env.ONECAVE ?? join(root, 'target/debug/onecave');

const temporary = mkdtempSync(join(tmpdir(), 'onecave-e2e-'));
process.once('exit', () => rmSync(temporary, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder, removed when the tests end. */
export const scratch = () => mkdtempSync(join(temporary, 'scratch-'));

/** Runs the command and returns what it printed. Throws if it fails. */
export const onecave = (...args) => execFileSync(binary, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 26 });

/** Starts `onecave serve`. To restart one, pass its `port` and `database` again. */
export async function serveGame({ port, database = join(scratch(), 'onecave.db'), args = ['--no-rate-limit'] } = {}) {
  port ??= await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const serve = ['serve', '--listen', `127.0.0.1:${port}`, '--database', database, ...args];
  return { url, port, database, ...await start(binary, serve, () => answers(`${url}healthz`)) };
}

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

/**
 * Serves a folder under a sub-path, as a static host would; by default the bundle as last built.
 * Assigning to the result's `folder` is a deploy. `requests` lists the paths asked for.
 */
export async function serveStatic({ folder = join(root, 'crates/bundle/dist/site'), base = '/games/cave/' } = {}) {
  const site = { folder, requests: [] };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, site.url).pathname.replace(/\/$/, '/index.html');
    site.requests.push(path);
    const body = path.startsWith(base) && await readFile(join(site.folder, path.slice(base.length))).catch(() => null);
    if (body) response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(body);
    else response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  site.url = `http://127.0.0.1:${server.address().port}${base}`;
  site.stop = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return site;
}
