// Keeps one whole version of the game for offline play. The page names every other file by the
// version's hash, so whichever page is served, its files are all old or all new.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const prefix = `onecave ${scope} `;
const version = `${prefix}__ASSETS__`;
/** How long a slow network may hold up a start before the kept page is used. */
const PATIENCE_MS = 1500;

worker.addEventListener("install", (event) => {
  // The page registers sw.js?LANGUAGE, so that only the player's language is downloaded.
  const language = `/${worker.location.search.slice(1)}.json`;
  const files = "__FILES__"
    .split(" ")
    .filter((path) => /\.(js|css|wasm|svg|webmanifest)$/.test(path) || path.endsWith(language))
    .filter((path) => path !== "sw.js" && !path.endsWith("/en.json"));
  event.waitUntil(keep(files));
});

/** @param {string[]} files */
async function keep(files) {
  const page = await fetch(scope, { cache: "no-cache" });
  // In the middle of a deploy the page may be of another version: the next visit tries again.
  if (!(await page.clone().text()).includes("__ASSETS__")) throw new Error("mixed versions");
  const cache = await caches.open(version);
  await cache.addAll(files);
  await cache.put(scope, page);
  await worker.skipWaiting();
}

async function dropOldVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== version) await caches.delete(name);
  }
  await worker.clients.claim();
}

worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));

/** @param {Request} request */
async function answer(request) {
  const isPage = request.mode === "navigate" && request.url.split(/index\.html|[?#]/)[0] === scope;
  const kept = await caches.match(isPage ? scope : request, { cacheName: version, ignoreVary: true });
  if (!kept) return fetch(request);
  if (!isPage) return kept;
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, kept);
    // Never from the HTTP cache, whose page may name files that a deploy has removed.
    fetch(request, { cache: "no-cache" }).then(
      (page) => resolve(page.status < 500 ? page : kept),
      () => resolve(kept),
    );
  });
}

worker.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(`${scope}api/`)) event.respondWith(answer(event.request));
});
