/**
 * Runs in the page. It takes the frame loop from the browser, so that frames come only when they
 * are asked for, and leaves its controls in `window.player`.
 */
export async function installPlayer() {
  const { tiltyard } = window;
  const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector('canvas')?.getContext('2d'));
  /** @type {FrameRequestCallback} */
  let callback;
  await new Promise((resolve) => {
    window.requestAnimationFrame = (next) => {
      callback = next;
      resolve(undefined);
      return 0;
    };
  });
  let [clock, frames, weaves] = [performance.now(), 0, false];
  const parking = () => /** @type {import('../www/tiltyard.js').ParkingState} */ (tiltyard.state({ bodies: false }));

  const player = {
    /**
     * Lets the scene run.
     * @param {'autopilot' | 'weave'} [driver] The second drives to and fro, so the camera follows.
     */
    start(driver) {
      weaves = driver === 'weave';
      if (driver === 'autopilot') {
        tiltyard.autopilot(true);
        // Planning has a benchmark of its own.
        while (!parking().car.speed && parking().tick < 3600) tiltyard.step(1);
      }
      tiltyard.pause(false);
    },

    /**
     * The milliseconds that the next frame takes. Reading a pixel makes the canvas finish its
     * drawing, and reading a size makes the page finish its layout.
     * @param {number} [later] Milliseconds since the last frame.
     */
    frame(later = 1000 / 60) {
      // The wheel never rests, or one picture of the car would serve throughout.
      if (weaves && frames % 10 === 0)
        tiltyard.drive({ pedal: frames % 300 < 150 ? 1 : -1, steer: frames % 20 ? -0.15 : 0.15 });
      frames++;
      const start = performance.now();
      callback((clock += later));
      context.getImageData(0, 0, 1, 1);
      void document.body.offsetHeight;
      return performance.now() - start;
    },

    expectNoCrash() {
      if (parking().status === 'failed') throw new Error('The car crashed, and so stood still.');
    },
  };
  Object.assign(window, { player });
}
