// Three browser engines behind one small interface: goto, evaluate, key, move, button and close.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { chromium, expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { launchOptions } from '../../scripts/chromium.js';

/** Playwright's and Puppeteer's pages agree on all that is needed here. */
function driving(browser, page) {
  return {
    goto: (url) => page.goto(url),
    evaluate: (action, argument) => page.evaluate(action, argument),
    key: (key, down) => (down ? page.keyboard.down(key) : page.keyboard.up(key)),
    move: (x, y) => page.mouse.move(x, y),
    button: (down) => (down ? page.mouse.down() : page.mouse.up()),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const WEBDRIVER_KEYS = { ArrowLeft: '\uE012', ArrowUp: '\uE013', ArrowRight: '\uE014', ArrowDown: '\uE015' };

async function webkit() {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  // The driver leads a process group that holds the X server and the browser.
  const close = () => void process.kill(-driver.pid);
  async function send(path, body) {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  try {
    await expect(() => send('/status')).toPass({ timeout: 60_000 });
    const { sessionId } = await send('/session', { capabilities: {} });
    const command = (name, body) => send(`/session/${sessionId}/${name}`, body);
    const act = (type, action) => command('actions', { actions: [{ type, id: type, actions: [action] }] });
    return {
      goto: (url) => command('url', { url }),
      evaluate: (action, argument = null) =>
        command('execute/sync', { script: `return (${action})(arguments[0])`, args: [argument] }),
      key: (key, down) => act('key', { type: down ? 'keyDown' : 'keyUp', value: WEBDRIVER_KEYS[key] }),
      move: (x, y) => act('pointer', { type: 'pointerMove', x: Math.round(x), y: Math.round(y) }),
      button: (down) => act('pointer', { type: down ? 'pointerDown' : 'pointerUp', button: 0 }),
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}

export const engines = {
  Chromium: {
    available: true,
    async launch() {
      const browser = await chromium.launch(launchOptions);
      return driving(browser, await browser.newPage());
    },
  },
  Firefox: {
    available: Boolean(process.env.TILTYARD_FIREFOX),
    async launch() {
      const executablePath = process.env.TILTYARD_FIREFOX;
      const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 90_000 });
      return driving(browser, await browser.newPage());
    },
  },
  WebKitGTK: { available: Boolean(process.env.TILTYARD_WEBKIT), launch: webkit },
};
