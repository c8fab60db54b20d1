// Keeps one whole build for offline use. scripts/finish-site.sh fills in these two values.
const BUILD = '%BUILD%';
const FILES = '%FILES%'.split(' ');
const PATIENCE_MS = 5000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Caches belong to the origin, which may hold other sites and other copies of the app.
const PREFIX = `tiltyard ${scope} `;
const cacheName = PREFIX + BUILD;

async function store() {
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: 'no-cache' })));
}

async function install() {
  await store();
  await worker.skipWaiting();
}

// The browser, or another site on this origin, may delete the cache and leave this worker in place.
async function repair() {
  const kept = await Promise.all(FILES.map((file) => caches.match(file, { cacheName, ignoreVary: true })));
  // It fails while offline, and once the host has a newer build, whose own worker then stores it.
  if (kept.includes(undefined)) await store().catch(() => {});
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

// The page names the other files by their hashes, so a fresh page brings in a whole new build.
/** @param {Request} request */
async function page(request) {
  const fresh = fetch(request, { cache: 'no-cache' });
  const kept = await caches.match('index.html', { cacheName });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  // The copy is rewrapped since a host may have redirected index.html, which a navigation would refuse.
  return response instanceof Response && response.status < 500 ? response : new Response(kept.body, kept);
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const path = `.${event.request.url.split(/[?#]/)[0].slice(scope.length - 1)}`;
  if (!event.request.url.startsWith(scope)) return;
  if (path === './' || path === './index.html') {
    event.respondWith(page(event.request));
    event.waitUntil(repair());
  } else if (FILES.includes(path)) event.respondWith(file(event.request));
});
