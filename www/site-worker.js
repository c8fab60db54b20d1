// Plans for the site check, off the page's thread. src/web/site_worker.rs has both ends.
// The first message is the app's program, and each later one a question that replaces the one before.

/** A new question waits no longer than this for the old one to be dropped. */
const SLICE_MS = 16;

/** @type {{ ask(question: string): void, work(): string | undefined, isBusy(): boolean } | undefined} */
let solver;
/** @type {string[]} */
const questions = [];

// A message to oneself lets the page's messages in, without the delay of a timer.
const { port1: waiting, port2: resuming } = new MessageChannel();
let isDue = false;

function workSoon() {
  if (!isDue) resuming.postMessage(null);
  isDue = true;
}

waiting.onmessage = () => {
  isDue = false;
  if (!solver) return;
  for (const question of questions.splice(0)) solver.ask(question);
  const until = performance.now() + SLICE_MS;
  while (solver.isBusy() && performance.now() < until) {
    const reply = solver.work();
    if (reply) postMessage(reply);
  }
  if (solver.isBusy()) workSoon();
};

/** @param {{ script: string, module: WebAssembly.Module }} program */
async function start({ script, module }) {
  const app = await import(script);
  await app.default({ module_or_path: module });
  solver = new app.SiteSolver();
  workSoon();
}

addEventListener('message', ({ data }) => {
  if (typeof data !== 'string') return void start(data).catch(() => postMessage(null));
  questions.push(data);
  workSoon();
});
