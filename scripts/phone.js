// ./dev phone: serves dist/ over https, without which a phone gives a page no motion sensor.
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { parseArgs } from 'node:util';
import qrcode from 'qrcode-terminal';
import selfsigned from 'selfsigned';
import { DIST, serve } from './server.js';

const EVERYWHERE = '0.0.0.0';

/** This machine's addresses, a home or office network's first: Docker and VPNs mostly take other ranges. */
function localAddresses() {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
    .sort((a, b) => Number(b.startsWith('192.168.')) - Number(a.startsWith('192.168.')));
}

async function main() {
  const { host, port } = parseArgs({
    options: { host: { type: 'string', default: EVERYWHERE }, port: { type: 'string', default: '8443' } },
  }).values;
  if (isIP(host) !== 4) throw new Error(`--host takes an IPv4 address of this machine, not '${host}'`);
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`--port takes 0 to 65535, not '${port}'`);
  const addresses = host === EVERYWHERE ? localAddresses() : [host];
  if (!addresses.length) throw new Error('this machine is on no network that a phone could reach');

  const certificate = await selfsigned.generate([{ name: 'commonName', value: 'Tiltyard' }], {
    algorithm: 'sha256',
    extensions: [
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames: addresses.map((ip) => ({ type: 7, ip })) },
    ],
  });
  const tls = { key: certificate.private, cert: certificate.cert };
  const site = await serve(DIST, { base: '/', host, port: Number(port), tls });

  const urls = addresses.map((address) => `https://${address}:${site.port}/`);
  qrcode.generate(urls[0], { small: true });
  console.log(`On a phone in the same network, scan the code or open ${urls.join(' or ')}`);
  console.log('The certificate was made just now, so the browser warns once: choose to go on. Ctrl+C stops.');
}

main().catch((error) => {
  console.error(
    `dev: ${error.code === 'EADDRINUSE' ? 'the port is in use; choose another with --port' : error.message}`,
  );
  process.exitCode = 1;
});
