// A static file server for the tests, the benchmarks and ./dev phone.
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';

export const DIST = fileURLToPath(new URL('../dist', import.meta.url));

/**
 * Serves a folder, by default on a free loopback port and under a sub-folder, as a project's site often is.
 * @param {string} folder
 * @param {{base?: string, host?: string, port?: number, tls?: https.ServerOptions, cacheControl?: string}} [options]
 */
export async function serve(folder, options = {}) {
  const { base = '/some/folder/', host = '127.0.0.1', port = 0, tls, cacheControl = 'no-cache' } = options;
  const files = sirv(folder, {
    dev: true,
    gzip: true,
    setHeaders: (response) => response.setHeader('Cache-Control', cacheControl),
  });
  const server = tls ? https.createServer(tls) : http.createServer();
  server.on('request', (request, response) => {
    if (!request.url?.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    return files(request, response);
  });
  await once(server.listen(port, host), 'listening');
  const bound = /** @type {import('node:net').AddressInfo} */ (server.address()).port;
  return {
    port: bound,
    url: `${tls ? 'https' : 'http'}://${host}:${bound}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Each file under a folder, gzipped.
 * @param {string} folder
 */
export function gzipped(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => ({ name, bytes: gzipSync(readFileSync(join(folder, name)), { level: 9 }) }));
}

/**
 * Serves a copy of a folder as a static host does, gzipped ahead of the requests.
 * @param {string} folder
 */
export async function serveGzipped(folder) {
  const copy = mkdtempSync(join(tmpdir(), 'tiltyard-'));
  cpSync(folder, copy, { recursive: true, dereference: true });
  for (const { name, bytes } of gzipped(copy)) writeFileSync(join(copy, `${name}.gz`), bytes);
  const site = await serve(copy);
  return {
    ...site,
    close() {
      site.close();
      rmSync(copy, { recursive: true });
    },
  };
}
