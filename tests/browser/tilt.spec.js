// Chromium's sensors stand in for every device. The Apple ones get the quirks that WebKit's source shows.
import { MENU, toggle } from './controls.js';
import { expect, test } from './harness.js';

const G = 9.81;
const SAFARI = 'AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/604.1';
const DEVICES = {
  Android: { sign: 1 },
  iPhone: { sign: -1, userAgent: `Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) ${SAFARI}` },
  iPad: { sign: -1, userAgent: `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${SAFARI}`, portraitAngle: 90 },
};

/** Where the screen's right and up point, in the device's own axes. */
const SCREEN_AXES = {
  0: { right: [1, 0], up: [0, 1] },
  90: { right: [0, -1], up: [1, 0] },
  180: { right: [-1, 0], up: [0, -1] },
  270: { right: [0, 1], up: [-1, 0] },
};

for (const [name, { sign, userAgent, portraitAngle }] of Object.entries(DEVICES)) {
  test.describe(name, () => {
    test.use({ userAgent });

    test('the bead falls toward the real floor in all four rotations @phone', async ({ app, page }) => {
      if (portraitAngle) {
        await page.addInitScript((offset) => {
          Object.defineProperty(screen.orientation, 'angle', { get: () => (offset - window.orientation + 360) % 360 });
        }, portraitAngle);
      }
      await app.open('scene=bead&paused=1', { sensors: true });
      // The floor is down and to the right of the screen. A sensor at rest reads the opposite way.
      const floor = [0.6, -0.8];
      for (const [angle, { right, up }] of Object.entries(SCREEN_AXES)) {
        await app.rotate(Number(angle));
        await app.tilt(...[0, 1].map((axis) => -sign * G * (floor[0] * right[axis] + floor[1] * up[axis])));
        await app.call('reset');
        const [bead] = (await app.step(10)).beads;
        expect(Math.sign(bead.vx), `at ${angle}°`).toBe(1);
        const { gravity } = await app.step(60);
        expect(gravity, `at ${angle}°`).toEqual(floor.map((share) => expect.closeTo(G * share, 0.5)));
      }
    });
  });
}

test('the invert switch turns gravity round @phone', async ({ app }) => {
  await app.open('scene=bead&paused=1', { sensors: true });
  await app.tilt(0, G);
  await app.press(MENU);
  await app.press(toggle('settings.invert-tilt'));
  await app.tilt(0, G);
  expect((await app.step(60)).gravity[1]).toBeCloseTo(G, 0.5);
});

test('with no sensor, gravity is straight down @phone @desktop', async ({ app }) => {
  await app.open('scene=bead&paused=1');
  await app.frames(10);
  expect((await app.step(30)).gravity).toEqual([expect.closeTo(0), expect.closeTo(-G)]);
});

for (const refusal of ['denied', 'an error']) {
  test(`motion permission answered by ${refusal} leaves it playable, and says how to get tilt @phone`, async ({
    app,
    page,
  }) => {
    await page.addInitScript((refusal) => {
      DeviceMotionEvent.requestPermission = async () => {
        window.askedDuring = window.event?.type;
        if (refusal !== 'denied') throw new DOMException('Refused', 'NotAllowedError');
        return refusal;
      };
    }, refusal);
    await app.open('scene=bead&paused=1');
    expect(await app.evaluate(() => window.askedDuring)).toBe('click');
    await expect(page.locator('#notices')).toContainText(/Allow it .* settings/);
    expect((await app.step(10)).beads[0].vy).toBeLessThan(0);
  });
}

test('the screen stays awake during tilt play, and not while paused @phone', async ({ app, page }) => {
  await page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks++;
      return { release: async () => window.locks-- };
    };
  });
  await app.open('scene=bead', { sensors: true });
  await expect.poll(() => app.evaluate(() => window.locks)).toBe(1);
  await app.call('pause', true);
  await expect.poll(() => app.evaluate(() => window.locks)).toBe(0);
});

test('a wake lock that was refused or taken back is asked for at the next touch @phone', async ({ app, page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    navigator.wakeLock.request = async () => {
      if (++window.asked === 1) throw new DOMException('Refused', 'NotAllowedError');
      return (window.lock = { released: false, release: async () => {} });
    };
  });
  const askedAfterTap = async () => {
    await page.touchscreen.tap(180, 300);
    await app.frames(4);
    return app.evaluate(() => window.asked);
  };
  await app.open('scene=bead', { sensors: true });
  await expect.poll(() => app.evaluate(() => window.asked)).toBe(1);
  expect([await askedAfterTap(), await askedAfterTap()]).toEqual([2, 2]);
  await app.evaluate(() => (window.lock.released = true));
  expect(await askedAfterTap()).toBe(3);
});

test.describe('iOS', () => {
  test.use({ userAgent: DEVICES.iPhone.userAgent });

  test('after a refusal, the advice is to quit the browser @phone', async ({ app, page }) => {
    await page.addInitScript(() => (DeviceMotionEvent.requestPermission = async () => 'denied'));
    await app.open('scene=bead&paused=1');
    await expect(page.locator('#notices')).toContainText('quit the browser');
  });
});
