// Loads the app, and speaks for it when it can't: a failed load or a panic never leaves a blank or frozen page.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const address = (id) => /** @type {HTMLLinkElement} */ (element(id)).href;

/** @param {unknown} cause */
function showFailure(cause) {
  // A panic is followed by the trap that ends it, which says less.
  if (!element('fatal').hidden) return;
  element('fatal-detail').textContent = String(cause);
  element('fatal').hidden = false;
  element('reload').focus();
}

element('reload').addEventListener('click', () => location.reload());
addEventListener('tiltyard:panic', (event) => showFailure(/** @type {CustomEvent} */ (event).detail));
// Running out of memory traps without a panic.
addEventListener('error', ({ error }) => error instanceof WebAssembly.RuntimeError && showFailure(error));

/** @param {string} id Of a script, whose name changes with each build. */
const script = (id) => import(/** @type {HTMLScriptElement} */ (element(id)).src);

/** The app's module, or its bytes if they came packed by scripts/pack.js. */
async function unpackedModule() {
  const response = await fetch(address('app-wasm'));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const [packed] = WebAssembly.Module.customSections(module, 'lzma');
  if (!packed) return module;
  const starts = new Uint32Array(WebAssembly.Module.customSections(module, 'starts')[0]);
  const [{ decode }, { join, STREAMS }] = await Promise.all([script('lzma'), script('streams')]);
  return join(decode(new Uint8Array(packed), starts[STREAMS]), starts);
}

/** @param {WebAssembly.Module | Uint8Array} module */
async function keepOffline(module) {
  await navigator.serviceWorker.register('service-worker.js');
  const { active } = await navigator.serviceWorker.ready;
  if (module instanceof Uint8Array) active?.postMessage({ url: address('app-wasm'), unpacked: module });
}

async function boot() {
  const [{ default: init }, module] = await Promise.all([import(address('app-script')), unpackedModule()]);
  await init({ module_or_path: module });
  const embedded = parent !== window || new URLSearchParams(location.hash.slice(1)).get('embed') === '1';
  // Plain http has no service workers and a self-signed certificate refuses them; only offline use is lost.
  if (!embedded) keepOffline(module).catch(() => {});
}

boot().catch(showFailure);
