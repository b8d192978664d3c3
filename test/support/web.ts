import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';

/**
 * A web server on loopback. A route is some HTML, or a function of the response. `network` allows only loopback, and
 * tests call the server `127.0.0.1` or `localhost`, so that nothing could leave this machine even if a check broke.
 */
export async function startSite(routes = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://localhost');
    requests.push({
      path: request.url,
      url,
      method: request.method,
      headers: request.headers,
      body: await text(request),
    });
    const route = routes[url.pathname];
    if (typeof route === 'function') return route(response);
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html' }).end(route);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  const network = {
    resolve: vi.fn(async () => [{ address: '127.0.0.1', family: 4 }]),
    allows: vi.fn((address) => address === '127.0.0.1'),
  };
  return { routes, requests, network, port, url: `http://127.0.0.1:${port}`, named: `http://localhost:${port}` };
}

export const answer =
  (status, headers, body = '') =>
  (response) =>
    response.writeHead(status, headers).end(body);

export const jsonAnswer = (value) => answer(200, { 'content-type': 'application/json' }, JSON.stringify(value));

/** Keeps a search from reaching a real provider, should `SEARCH_URL` ever be ignored. */
export function confineFetch() {
  const real = fetch;
  const spy = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation((url, init) =>
      String(url).startsWith('http://127.0.0.1:') ? real(url, init) : Promise.reject(new Error(`Not loopback: ${url}`)),
    );
  onTestFinished(() => spy.mockRestore());
}
