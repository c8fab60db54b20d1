// How the tests, the benchmarks and the screenshots start and work Chromium.

/** @type {import('@playwright/test').LaunchOptions} */
export const launchOptions = {
  ...(process.env.TILTYARD_CHROMIUM ? { executablePath: process.env.TILTYARD_CHROMIUM } : { channel: 'chromium' }),
  args: [
    // Sound stays locked until a gesture, as on a phone.
    '--autoplay-policy=document-user-activation-required',
    // Without a GPU, Chromium would emulate one, at many times the cost.
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
  ],
};

/**
 * A screen of this size in CSS pixels. One with a side under 500 is a touch phone.
 * @param {number} width
 * @param {number} height
 */
export function device(width, height) {
  const phone = Math.min(width, height) < 500;
  return { viewport: { width, height }, deviceScaleFactor: phone ? 2 : 1, isMobile: phone, hasTouch: phone };
}

export const devices = { phone: device(360, 640), sideways: device(915, 412), desktop: device(1440, 900) };

/**
 * The button with exactly this label.
 * @param {import('@playwright/test').Page} page
 * @param {string} name
 */
export const button = (page, name) => page.getByRole('button', { name, exact: true });
