// Keeps the site's own files, so that it works offline. It never sees the user's.
//
// `cargo xtask web` puts RELEASE before this. A new release waits until the old one's tabs have
// closed, so a page never runs on parts of two.

/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Other sites may share the host, and with it the caches. */
const PREFIX = `levelwright ${scope} `;
const CACHE = PREFIX + RELEASE.version;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

async function keepRelease() {
  // The folder's own address stands for the page, as some hosts redirect `index.html` to it.
  const paths = RELEASE.files.map((path) => (path === "index.html" ? "./" : path));
  const cache = await caches.open(CACHE);
  await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((it) => it.startsWith(PREFIX) && it !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);
}
