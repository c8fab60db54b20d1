/**
 * Waits until the Tiltyard in a frame (opened with `embed=1`) answers, and gives a function that calls it:
 * `call('set', 'gravity', 1.62)` does what `tiltyard.set('gravity', 1.62)` does inside the frame.
 * @param {HTMLIFrameElement} frame
 * @returns {Promise<import('../tiltyard.js').RemoteCall>}
 */
export async function connect(frame) {
  const { origin } = new URL(frame.src);
  /** @type {Map<unknown, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  // The prefix keeps two connections to one frame from taking each other's answers.
  const prefix = Math.random();
  let count = 0;

  addEventListener('message', ({ source, origin: sender, data }) => {
    if (source !== frame.contentWindow || sender !== origin || data?.tiltyard !== 1) return;
    if ('error' in data) waiting.get(data.id)?.reject(new Error(data.error));
    else waiting.get(data.id)?.resolve(data.result);
    waiting.delete(data.id);
  });

  /** @type {(target: string, call: string, args: unknown[]) => Promise<any>} */
  const send = (target, call, args) =>
    new Promise((resolve, reject) => {
      const id = `${prefix}/${count++}`;
      waiting.set(id, { resolve, reject });
      frame.contentWindow?.postMessage({ tiltyard: 1, id, call, args }, target);
    });

  // A frame that is still loading has no origin yet and drops messages, so ask it something harmless until it answers.
  await new Promise((resolve) => {
    const ask = () => send('*', 'state', [{ bodies: false }]).then(() => resolve(clearInterval(timer)));
    const timer = setInterval(ask, 200);
  });
  waiting.clear();
  return (call, ...args) => send(origin, call, args);
}
