import { connect } from './connect.js';

/** @param {string} selector */
const find = (selector) => /** @type {any} */ (document.querySelector(selector));

const call = await connect(find('iframe'));
find('fieldset').disabled = false;

async function drop() {
  await call('reset');
  await call('set', 'restitution', find('#restitution').valueAsNumber);
}

async function bead() {
  const state = await call('state');
  if (state.scene !== 'bead' || !state.beads) throw new Error('The frame shows no bead.');
  const [{ y, vy, r }] = state.beads;
  return { height: y - r, rising: vy > 0 };
}

/** Steps the simulation by hand, to the top of the first bounce. */
async function measure() {
  await call('pause', true);
  await drop();
  const start = await bead();
  let peak = 0;
  for (let tick = 0; tick < 600; tick++) {
    await call('step', 1);
    const { height, rising } = await bead();
    if (!rising && peak > 0) break;
    if (rising) peak = height;
  }
  const e = find('#restitution').valueAsNumber;
  const share = (peak / start.height).toFixed(2);
  return `From ${start.height.toFixed(2)} m it rose to ${peak.toFixed(2)} m: a share of ${share}, and e² is ${(e * e).toFixed(2)}.`;
}

async function play() {
  await drop();
  await call('pause', false);
  return '';
}

/** @param {() => Promise<string>} action */
const showing = (action) => async () => {
  find('#result').textContent = await action().catch((error) => error.message);
};

find('#restitution').addEventListener('change', showing(play));
find('#drop').addEventListener('click', showing(play));
find('#measure').addEventListener('click', showing(measure));
