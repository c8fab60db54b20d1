// Loads the heavy parts of the app when src/web/parts.rs first asks for them, into the page or into a worker.

const FOLDERS = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name=parts]')).content.split(',');

/** @type {Map<string, Promise<object>>} */
const modules = new Map();
let failures = 0;

/** @param {string} name */
const folderOf = (name) => FOLDERS.find((folder) => folder.replace(/-\w+$/, '') === name);

/**
 * A browser remembers that an import failed, so another try needs another address.
 * @param {string} name
 */
const addressOf = (name) => new URL(`parts/${folderOf(name)}/index.js${failures ? `?${failures}` : ''}`, location.href);

/**
 * Asks the service worker to store the whole part, with the files that this use did not need.
 * @param {string} name
 */
function keep(name) {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(folderOf(name)));
}

/** @param {string} name */
async function fetchModule(name) {
  try {
    const module = await import(addressOf(name).href);
    await module.default?.();
    keep(name);
    return module;
  } catch (error) {
    failures++;
    modules.delete(name);
    throw error;
  }
}

/**
 * The part's exports, in this thread.
 * @param {string} name
 */
function load(name) {
  if (!modules.has(name)) modules.set(name, fetchModule(name));
  return modules.get(name);
}

/**
 * Calls one export in a worker of its own, which ends with the call. Returns a function that stops it.
 * @param {string} name
 * @param {string} method
 * @param {unknown} input
 * @param {(kind: string, value?: unknown) => void} tell Hears `progress`, and then `done`, `failed` or `unloaded`.
 */
function run(name, method, input, tell) {
  const worker = new Worker('part-worker.js', { type: 'module' });
  const stop = () => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  };
  worker.onmessage = ({ data: [kind, value] }) => {
    if (kind === 'loaded') return keep(name);
    if (kind !== 'progress') stop();
    tell(kind, value);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    stop();
    tell('unloaded');
  };
  worker.postMessage([addressOf(name).href, method, input]);
  return stop;
}

Object.defineProperty(window, 'tiltyardParts', { value: { load, run } });
