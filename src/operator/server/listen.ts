import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import type { Settings } from '../../base/config/settings.ts';
import { errorCode, OperatorError } from '../../base/errors.ts';
import { notFound } from '../../features/sites/index.ts';
import { webPhrases } from './phrases.ts';

/** Each connection costs memory, and the sites are open to the world. */
const MAX_CONNECTIONS = 1024;
/** Browsers send no request ahead of an answer at all. */
const MAX_PIPELINED = 8;
const IDLE_MS = 10 * 60_000;

export interface Listener {
  close(): Promise<void>;
}

export interface Endpoint {
  readonly host: string;
  readonly port: number;
  /** The setting to name when the port cannot be had. */
  readonly setting: 'PORT' | 'SITE_PORT';
}

export async function listen(
  fetch: Parameters<typeof getRequestListener>[0],
  { host, port, setting }: Endpoint,
): Promise<Listener> {
  // The adapter rejects some hostile targets before any app sees them. They get the same 404 as everything else.
  const server = createServer(oneAtATime(getRequestListener(fetch, { errorHandler: notFound })));
  server.maxConnections = MAX_CONNECTIONS;
  server.timeout = IDLE_MS;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    if (errorCode(cause) === 'EADDRINUSE') throw new OperatorError(webPhrases.portInUse(port, setting));
    throw new OperatorError(webPhrases.cannotListen(host, port, setting), { cause });
  }
  return {
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Node starts on every pipelined request at once, so one connection that never reads could hold thousands of answers. */
function oneAtATime(answer: RequestListener): RequestListener {
  const waiting = new WeakMap<Socket, number>();
  return (request, response) => {
    if (response.socket) return answer(request, response);
    const { socket } = request;
    const count = (change: number): number => {
      const total = (waiting.get(socket) ?? 0) + change;
      waiting.set(socket, total);
      return total;
    };
    if (count(1) > MAX_PIPELINED) return void socket.destroy();
    response.once('socket', () => {
      count(-1);
      // Node is still handing the socket over, and would finish an answer given right now twice.
      process.nextTick(answer, request, response);
    });
  };
}

/** Opens the admin port, and the sites' own port when there is one. Otherwise the sites share the admin port. */
export async function serve(
  { HOST, PORT, SITE_PORT }: Settings,
  admin: Hono<{ Bindings: HttpBindings }>,
  routes: Hono[],
): Promise<Listener> {
  const sites = routes.reduce((app, added) => app.route('/', added), new Hono().notFound(notFound));
  if (SITE_PORT === undefined) {
    // The raw target decides, so that `/site/x/../../api` is the site app's to refuse and never reaches the admin app.
    return listen((request, env) => (env.incoming.url?.startsWith('/site/') ? sites : admin).fetch(request, env), {
      host: HOST,
      port: PORT,
      setting: 'PORT',
    });
  }
  const main = await listen(admin.fetch, { host: HOST, port: PORT, setting: 'PORT' });
  const own = await listen(sites.fetch, { host: HOST, port: SITE_PORT, setting: 'SITE_PORT' }).catch(
    async (error: unknown) => {
      await main.close();
      throw error;
    },
  );
  return { close: async () => void (await Promise.all([main.close(), own.close()])) };
}
