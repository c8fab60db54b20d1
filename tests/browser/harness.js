// What the browser tests share: dist/ on a server, and `app`, which plays it with real input events.
// Any console error, uncaught exception or request outside the app's folder fails the test.
import { test as base, expect } from '@playwright/test';
import { DIST, serve } from '../../scripts/server.js';

export const SCENES = ['bead', 'path', 'car', 'parking'];

const SENSORS = ['accelerometer', 'linear-acceleration', 'gyroscope'];
const ORIENTATIONS = {
  0: 'portraitPrimary',
  90: 'landscapePrimary',
  180: 'portraitSecondary',
  270: 'landscapeSecondary',
};

/** Runs in the page before the app, and notes every audio context and every sound started. */
function listenToAudio() {
  const heard = (window.heard = { contexts: [], sounds: 0 });
  window.AudioContext = class extends AudioContext {
    constructor(...args) {
      super(...args);
      heard.contexts.push(this);
    }
  };
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (...args) {
      heard.sounds++;
      return start.apply(this, args);
    };
  }
}

export class App {
  #fingers = new Map();
  #expected = [];
  #errors = [];

  static async on(page, url) {
    const app = new App();
    Object.assign(app, { page, url, devtools: await page.context().newCDPSession(page) });
    page.on('console', (message) => message.type() === 'error' && app.#errors.push(message.text()));
    page.on('pageerror', (error) => app.#errors.push(String(error)));
    page.on('request', (request) => {
      const outside = request.url().startsWith('http') && !request.url().startsWith(app.url);
      if (outside) app.#errors.push(`A request left the app's folder: ${request.url()}`);
    });
    await page.addInitScript(listenToAudio);
    return app;
  }

  /** Loads `address` (what follows the #, or a whole link) afresh and starts. `sensors` gives the device motion sensors. */
  async open(address = '', { start = true, sensors = false } = {}) {
    if (sensors) {
      for (const type of SENSORS) {
        await this.devtools.send('Emulation.setSensorOverrideEnabled', { enabled: true, type });
        await this.#sense(type, 0, type === 'accelerometer' ? 9.81 : 0, 0);
      }
    }
    // A change of fragment alone would not load the page again.
    if (this.page.url() !== 'about:blank') await this.page.goto('about:blank');
    await this.page.goto(address.startsWith('http') ? address : `${this.url}#${address}`);
    await this.#ready(start);
  }

  async reload({ start = true } = {}) {
    await this.page.reload();
    await this.#ready(start);
  }

  async #ready(start) {
    const outcome = await this.evaluate(async () => {
      while (!window.tiltyard && document.getElementById('fatal').hidden) await new Promise((r) => setTimeout(r, 10));
      return window.tiltyard ? 'ready' : document.getElementById('fatal-detail').textContent;
    });
    expect(outcome).toBe('ready');
    if (start) await this.press('#start');
  }

  /** Taps on a touch device, clicks on others. */
  async press(target) {
    const element = typeof target === 'string' ? this.page.locator(target) : target;
    await ((await this.evaluate(() => navigator.maxTouchPoints)) ? element.tap() : element.click());
  }

  /** Like `page.evaluate` with JSON arguments, but it does not count as a gesture, so audio stays locked. */
  async evaluate(action, ...args) {
    const { result, exceptionDetails } = await this.devtools.send('Runtime.evaluate', {
      expression: `(${action})(...${JSON.stringify(args)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? result.value);
    return result.value;
  }

  /** Calls `window.tiltyard[name](...args)`. */
  call(name, ...args) {
    return this.evaluate((name, args) => window.tiltyard[name](...args), name, args);
  }

  state(...options) {
    return this.call('state', ...options);
  }

  /** Runs ticks now, with the input as it stands, and gives the new state. */
  async step(ticks) {
    await this.call('step', ticks);
    return this.state();
  }

  toClient(x, y) {
    return this.call('toClient', x, y);
  }

  /** The middle of an element, as `[clientX, clientY]`. */
  async centre(selector) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  /** Waits for animation frames. */
  frames(count = 2) {
    return this.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Puts a finger down at `[clientX, clientY]`, or moves it there if it is down. */
  async touch([x, y], finger = 0) {
    const type = this.#fingers.has(finger) ? 'touchMove' : 'touchStart';
    this.#fingers.set(finger, { x, y, id: finger });
    await this.#sendTouch(type, [...this.#fingers.values()]);
  }

  async lift(finger = 0) {
    const lifted = this.#fingers.get(finger);
    this.#fingers.delete(finger);
    await this.#sendTouch('touchEnd', [lifted]);
  }

  /** The system takes all fingers away, as an incoming call does. */
  async cancelTouches() {
    this.#fingers.clear();
    await this.#sendTouch('touchCancel', []);
  }

  async swipe([x0, y0], [x1, y1], { steps = 6, finger = 0, lift = true } = {}) {
    for (let i = 0; i <= steps; i++) {
      await this.touch([x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps], finger);
    }
    if (lift) await this.lift(finger);
  }

  async #sendTouch(type, touchPoints) {
    await this.devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    // Chromium holds a move back until the next frame.
    await this.frames(1);
  }

  /** Sets `accelerationIncludingGravity` and waits until the page has heard it. Upright is (0, 9.81). */
  async tilt(x, y, z = 0) {
    await this.#sense('accelerometer', x, y, z);
    const arrives = (x, y) =>
      new Promise((resolve) => {
        addEventListener('devicemotion', function listener({ accelerationIncludingGravity: reading }) {
          // Chromium rounds readings to 0.1 m/s².
          if (Math.hypot(reading.x - x, reading.y - y) > 0.1) return;
          removeEventListener('devicemotion', listener);
          resolve();
        });
      });
    await this.evaluate(arrives, x, y);
  }

  #sense(type, x, y, z) {
    return this.devtools.send('Emulation.setSensorOverrideReadings', { type, reading: { xyz: { x, y, z } } });
  }

  /** Turns a phone's screen to 0, 90, 180 or 270 degrees. */
  async rotate(angle, { pixelRatio = 2 } = {}) {
    const sides = Object.values(this.page.viewportSize()).sort((a, b) => a - b);
    const [width, height] = angle % 180 ? sides.reverse() : sides;
    await this.devtools.send('Emulation.setDeviceMetricsOverride', {
      width,
      height,
      deviceScaleFactor: pixelRatio,
      mobile: true,
      screenOrientation: { angle, type: ORIENTATIONS[angle] },
    });
    await this.frames();
  }

  /** Whether audio runs, and how many sounds have been started. */
  audio() {
    return this.evaluate(() => ({
      running: window.heard.contexts.some((context) => context.state === 'running'),
      sounds: window.heard.sounds,
    }));
  }

  /** Lets errors that match pass, in a test that provokes them. */
  allowErrors(pattern) {
    this.#expected.push(pattern);
  }

  expectNoErrors() {
    expect(this.#errors.filter((error) => !this.#expected.some((pattern) => pattern.test(error)))).toEqual([]);
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve(DIST);
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],

  app: async ({ page, site }, use) => {
    const app = await App.on(page, site.url);
    await use(app);
    app.expectNoErrors();
  },

  /** `await another()` is the app in a fresh profile; `another({ tab: true })`, in a second tab of this one. */
  another: async ({ browser, context, site }, use) => {
    const apps = [];
    await use(async ({ tab = false, ...options } = {}) => {
      apps.push(await App.on(await (tab ? context.newPage() : browser.newPage(options)), site.url));
      return apps.at(-1);
    });
    for (const app of apps) {
      await app.page.close();
      app.expectNoErrors();
    }
  },
});

export { expect };
