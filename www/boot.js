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

async function boot() {
  const { default: init } = await import(address('app-script'));
  await init({ module_or_path: address('app-wasm') });
  const embedded = parent !== window || new URLSearchParams(location.hash.slice(1)).get('embed') === '1';
  // Plain http has no service workers and a self-signed certificate refuses them; only offline use is lost.
  if (!embedded) navigator.serviceWorker?.register('service-worker.js').catch(() => {});
}

boot().catch(showFailure);
