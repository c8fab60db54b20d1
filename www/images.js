// The pictures of plans, for src/web/images.rs and import.rs: made a sensible size, and kept in IndexedDB.

/** A canvas of iOS may have 4096² pixels. */
const LONGEST_SIDE = 4096;
const MOST_PIXELS = 12e6;
const MOST_BYTES = 2.5e6;
/** A picture that no scene names is kept this long, for a tab that may yet undo or restore. */
const GRACE_MS = 7 * 24 * 3600 * 1000;
const PATIENCE_MS = 2000;

/** @type {(width: number, height: number) => number} */
const fittingScale = (width, height) =>
  Math.min(LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));

/**
 * On white paper, and with nothing of the file but its pixels: a photo's place and time stay behind.
 * @param {ImageBitmap | HTMLCanvasElement} source
 * @param {number} scale
 * @returns {Promise<{url: unknown, width: number, height: number}>}
 */
async function encode(source, scale) {
  const { width, height } = source;
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  // Line drawings are smallest and sharpest as PNG, and photos as JPEG.
  for (const options of [{ type: 'image/png' }, { type: 'image/jpeg', quality: 0.85 }]) {
    const blob = await canvas.convertToBlob(options);
    if (blob.size > MOST_BYTES) continue;
    const reader = new FileReader();
    reader.readAsDataURL(blob);
    await new Promise((resolve) => (reader.onloadend = resolve));
    return { url: reader.result, width, height };
  }
  return encode(source, scale * 0.7);
}

/**
 * Reads the size first, since a small file can hold more pixels than there is memory for.
 * @param {Blob} file
 * @param {number} mostPixels
 */
async function decodeFile(file, mostPixels) {
  const image = new Image();
  await new Promise((onload, onerror) =>
    Object.assign(image, { onload, onerror, src: URL.createObjectURL(file) }),
  ).finally(() => URL.revokeObjectURL(image.src));
  if (image.naturalWidth * image.naturalHeight > mostPixels) throw new RangeError();
  return createImageBitmap(file);
}

/**
 * @param {Blob} file
 * @param {number} mostPixels
 */
async function fromFile(file, mostPixels) {
  const bitmap = await decodeFile(file, mostPixels);
  return encode(bitmap, Math.min(1, fittingScale(bitmap.width, bitmap.height))).finally(() => bitmap.close());
}

/**
 * @param {Awaited<ReturnType<typeof import('../parts/pdf/index.js').open>>} pdf
 * @param {number} number
 */
const fromPage = async (pdf, number) => encode(await pdf.draw(number, fittingScale), 1);

/**
 * The Content-Security-Policy lets nothing fetch a `data:` address, so it is unpacked here.
 * @param {string} url
 */
async function decode(url) {
  const text = atob(url.slice(url.indexOf(',') + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return decodeFile(new Blob([bytes]), 4 * MOST_PIXELS);
}

/**
 * Runs one transaction on the pictures and the dates of their last use, and gives its request's result.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(pictures: IDBObjectStore, dates: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const stores = ['pictures', 'dates'];
    const opening = indexedDB.open('tiltyard', 1);
    opening.onupgradeneeded = () => stores.forEach((name) => opening.result.createObjectStore(name));
    opening.onerror = reject;
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(stores, mode);
        const request = work(transaction.objectStore('pictures'), transaction.objectStore('dates'));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/** @type {(id: string, url: string) => Promise<unknown>} */
const store = (id, url) =>
  transact('readwrite', (pictures, dates) => {
    dates.put(Date.now(), id);
    return pictures.put(url, id);
  });

/** @param {string} id */
const load = (id) => transact('readonly', (pictures) => pictures.get(id));

const count = () => transact('readonly', (_, dates) => dates.count());

/**
 * Notes that these are in use, and deletes the others whose time is up.
 * @param {string[]} used
 */
const sweep = (used) =>
  transact('readwrite', (pictures, dates) => {
    const walk = dates.openCursor();
    walk.onsuccess = () => {
      const cursor = walk.result;
      if (!cursor) return;
      if (used.includes(String(cursor.key))) cursor.update(Date.now());
      else if (Date.now() - cursor.value > GRACE_MS) for (const it of [pictures, dates]) it.delete(cursor.key);
      cursor.continue();
    };
    return walk;
  });

/**
 * Settles with the promise, or without it if storage hangs.
 * @param {Promise<unknown>} promise
 */
const soon = (promise) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

Object.defineProperty(window, 'tiltyardImages', {
  value: { fromFile, fromPage, decode, store, load, count, sweep, soon },
});
