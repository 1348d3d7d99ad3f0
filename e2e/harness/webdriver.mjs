// Firefox and WebKit, driven by WebDriver: Playwright can drive only its own builds of them.
import { answers, findProgram, freePort, start } from './processes.mjs';
import { scratch } from './servers.mjs';

const QUIET_FIREFOX = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'dom.push.connection.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'toolkit.telemetry.enabled': false,
};

const ENGINES = {
  async firefox(port, ready) {
    const args = ['--port', port, '--websocket-port', '0'];
    const options = { args: ['-headless'], prefs: QUIET_FIREFOX };
    const driver = await start(findProgram('geckodriver', 'GECKODRIVER'), args, ready);
    return { processes: [driver], capabilities: { alwaysMatch: { 'moz:firefoxOptions': options } } };
  },
  async webkit(port, ready) {
    // Xvfb prints the number of the display that it found free.
    const number = /^(\d+)$/m;
    const screen = await start(findProgram('Xvfb', 'XVFB'), ['-displayfd', '1', '-nolisten', 'tcp'], text => number.test(text));
    const env = { DISPLAY: `:${number.exec(screen.output())[1]}`, HOME: scratch() };
    const driver = await start(findProgram('WebKitWebDriver', 'WEBKITWEBDRIVER'), [`--port=${port}`], ready, env);
    return { processes: [driver, screen], capabilities: {} };
  },
};

/** Starts 'firefox' or 'webkit'. `goto`, `evaluate` and `close` work as Playwright's do. */
export async function launchWebDriver(engine) {
  const port = String(await freePort());
  const base = `http://127.0.0.1:${port}`;
  const { processes, capabilities } = await ENGINES[engine](port, () => answers(`${base}/status`));
  const stop = async () => { for (const child of processes) await child.stop(); };
  const call = async (method, path, body) => {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(base + path, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${engine}: ${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await call('POST', '/session', { capabilities }).catch(async error => {
    await stop();
    throw error;
  });
  const session = `/session/${sessionId}`;
  await call('POST', `${session}/timeouts`, { script: 120_000 });
  return {
    goto: url => call('POST', `${session}/url`, { url }),
    evaluate: (script, argument = null) =>
      call('POST', `${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [argument] }),
    close: () => call('DELETE', session).finally(stop),
  };
}
