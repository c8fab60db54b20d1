// Draws a page of a PDF, to be used as a picture of a plan.
import { getDocument, GlobalWorkerOptions } from 'pdfjs-dist/legacy/build/pdf.mjs';

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

GlobalWorkerOptions.workerSrc = beside('worker.js');

/** pdf.js would not ask twice for a worker that failed to load, so this counts it as part of loading. */
export default async function fetchWorker() {
  const response = await fetch(GlobalWorkerOptions.workerSrc);
  if (!response.ok) throw new Error(response.statusText);
  await response.blob();
}

/** @param {Blob} file */
export async function open(file) {
  const task = getDocument({
    data: await file.arrayBuffer(),
    cMapUrl: beside('cmaps/'),
    standardFontDataUrl: beside('fonts/'),
    wasmUrl: beside('wasm/'),
    // The Content-Security-Policy allows no fonts, so letters are drawn as paths.
    disableFontFace: true,
    verbosity: 0,
  });
  const pdf = await task.promise.catch(async (error) => {
    await task.destroy();
    throw error;
  });
  return {
    pages: pdf.numPages,
    close: () => task.destroy(),
    /**
     * @param {number} number From 1.
     * @param {(width: number, height: number) => number} scaleFor Pixels a point, for a page of this size.
     */
    async draw(number, scaleFor) {
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: scaleFor(width, height) });
      const canvas = document.createElement('canvas');
      [canvas.width, canvas.height] = [viewport.width, viewport.height].map((it) => Math.max(1, Math.round(it)));
      await page.render({ canvas, viewport }).promise;
      return canvas;
    },
  };
}
