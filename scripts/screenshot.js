// ./dev screenshot: photographs dist/ at any address and size.
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { device, devices, launchOptions } from './chromium.js';
import { DIST, serve } from './server.js';

const USAGE = `Usage: ./dev screenshot ADDRESS FILE [SIZE...] [OPTIONS]

  ADDRESS         What follows the #, such as 'scene=parking&preset=hard'
  FILE            A .png; with several sizes, each size is added to its name
  SIZE            WIDTHxHEIGHT, phone, sideways or desktop; the last three when absent
  --no-start      Stay on the start screen
  --run SCRIPT    Run JavaScript in the page, such as 'tiltyard.step(300)'
  --click CSS     Then click this element; may be repeated
  --wait MS       Then wait this long (300)`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    help: { type: 'boolean' },
    'no-start': { type: 'boolean' },
    run: { type: 'string' },
    click: { type: 'string', multiple: true, default: [] },
    wait: { type: 'string', default: '300' },
  },
});
const [address, file, ...asked] = positionals;
const sizes = asked.length ? asked : Object.keys(devices);
if (!file) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 1);
}

/** @param {string} size */
function screen(size) {
  if (Object.hasOwn(devices, size)) return devices[/** @type {keyof typeof devices} */ (size)];
  const match = /^(\d+)[x×](\d+)$/i.exec(size);
  if (!match) throw new Error(`'${size}' is no size: write one like 360x640`);
  return device(Number(match[1]), Number(match[2]));
}

const site = await serve(DIST);
const browser = await chromium.launch(launchOptions);
try {
  for (const size of sizes) {
    const page = await browser.newPage({ ...screen(size), serviceWorkers: 'block' });
    page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
    page.on('pageerror', (error) => console.error(error.message));
    await page.goto(`${site.url}#${address.replace(/^#/, '')}`);
    await page.click('#start', { trial: values['no-start'] });
    if (values.run) await page.evaluate(values.run);
    for (const selector of values.click) await page.click(selector);
    await page.waitForTimeout(Number(values.wait));
    const path = sizes.length > 1 ? file.replace(/(\.\w+)?$/, `-${size}$1`) : file;
    await page.screenshot({ path });
    console.log(path);
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
