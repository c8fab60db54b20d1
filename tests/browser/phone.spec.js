// What ./dev phone serves, on loopback only.
import { spawn } from 'node:child_process';
import { expect, test } from './harness.js';

test('behind a new certificate that was clicked through, tilt works @phone', async ({ app }) => {
  const server = spawn('node', ['scripts/phone.js', '--host', '127.0.0.1', '--port', '0']);
  try {
    let printed = '';
    server.stdout.setEncoding('utf8').on('data', (text) => (printed += text));
    await expect.poll(() => printed, { timeout: 60_000 }).toMatch(/█.*https:\/\/127\.0\.0\.1:\d+\//s);
    [app.url] = /https:\S+/.exec(printed);

    app.allowErrors(/SSL certificate error/);
    await app.devtools.send('Security.setIgnoreCertificateErrors', { ignore: true });
    await app.open('scene=bead&paused=1', { sensors: true });
    await app.tilt(-5, 8);
    expect((await app.step(10)).beads[0].vx).toBeGreaterThan(0);
    await expect(app.page.locator('#fatal')).toBeHidden();
  } finally {
    server.kill();
  }
});
