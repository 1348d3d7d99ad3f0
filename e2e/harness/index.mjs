// All that a spec needs. docs/developing.md shows how to write one.
export { launchChromium, openPage } from './chromium.mjs';
export { NOON, openingRun, pinned, proof, savedRun, verify } from './flights.mjs';
export { onecave, root, scratch, serveGame, serveStatic } from './servers.mjs';
export { launchWebDriver } from './webdriver.mjs';
