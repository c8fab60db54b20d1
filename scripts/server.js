// A static file server for the tests, the benchmarks and ./dev phone.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { fileURLToPath } from 'node:url';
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
