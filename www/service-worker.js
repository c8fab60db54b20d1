// Keeps one whole build for offline use, and each of its parts once that has been used.
// scripts/finish-site.sh fills in these two values.
const BUILD = '%BUILD%';
const ALL_FILES = '%FILES%'.split(' ');
const PATIENCE_MS = 5000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Caches belong to the origin, which may hold other sites and other copies of the app.
const PREFIX = `tiltyard ${scope} `;
const cacheName = PREFIX + BUILD;

/**
 * The folder of the part that a file belongs to, which is its name and a hash.
 * @param {string} path
 */
const partOf = (path) => path.match(/^\.\/parts\/([^/]+)\//)?.[1];
const FILES = ALL_FILES.filter((path) => !partOf(path));
const PARTS = [...new Set(ALL_FILES.flatMap((path) => partOf(path) ?? []))];

/**
 * Stores all of these files or none.
 * @param {string} name
 * @param {string[]} files
 */
async function store(name, files) {
  const cache = await caches.open(name);
  await cache.addAll(files.map((file) => new Request(file, { cache: 'no-cache' })));
}

/**
 * A part has a cache of its own, which lasts through the builds that leave the part unchanged.
 * @param {string} part
 */
async function keep(part) {
  const files = ALL_FILES.filter((path) => partOf(path) === part);
  const kept = await (await caches.open(PREFIX + part)).keys();
  if (kept.length < files.length) await store(PREFIX + part, files);
}

async function install() {
  await store(cacheName, FILES);
  const names = await caches.keys();
  const used = PARTS.filter((part) => names.some((name) => name.startsWith(PREFIX + part.replace(/\w+$/, ''))));
  await Promise.all(used.map(keep));
  await worker.skipWaiting();
}

// The browser, or another site on this origin, may delete the cache and leave this worker in place.
async function repair() {
  const kept = await Promise.all(FILES.map((file) => caches.match(file, { cacheName, ignoreVary: true })));
  // It fails while offline, and once the host has a newer build, whose own worker then stores it.
  if (kept.includes(undefined)) await store(cacheName, FILES).catch(() => {});
}

async function activate() {
  const current = [BUILD, ...PARTS].map((name) => PREFIX + name);
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && !current.includes(name));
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

/**
 * @param {Request} request
 * @param {string} path
 */
async function file(request, path) {
  const options = { cacheName: PREFIX + (partOf(path) ?? BUILD), ignoreVary: true };
  return (await caches.match(path, options)) ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
// www/parts.js names each part that it has loaded. If storing it fails, its next use tries again.
worker.addEventListener('message', (event) => {
  if (PARTS.includes(event.data)) event.waitUntil(keep(event.data).catch(() => {}));
});
worker.addEventListener('fetch', (event) => {
  const path = `.${event.request.url.split(/[?#]/)[0].slice(scope.length - 1)}`;
  if (!event.request.url.startsWith(scope)) return;
  if (path === './' || path === './index.html') {
    event.respondWith(page(event.request));
    event.waitUntil(repair());
  } else if (ALL_FILES.includes(path)) event.respondWith(file(event.request, path));
});
