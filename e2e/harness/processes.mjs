// Child processes that end with the test that started them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** The program that the variable `setting` names, or else `name` on the path. */
export function findProgram(name, setting) {
  const found = process.env[setting]
    ?? process.env.PATH.split(delimiter).map(folder => join(folder, name)).find(existsSync);
  if (!found) throw new Error(`${name} is not on the path: set ${setting}, or run \`cargo xtask test browsers\``);
  return found;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program and waits until `isReady(output)` holds. */
export async function start(program, args, isReady, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', text => { output += text; });
  const kill = () => child.kill();
  process.once('exit', kill);
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await exited;
    // A grandchild may still hold these open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const deadline = Date.now() + 60_000;
  while (!await isReady(output)) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start:\n${output}`);
    }
    await sleep(25);
  }
  return { stop, output: () => output };
}

export const answers = url => fetch(url).then(response => response.ok, () => false);
