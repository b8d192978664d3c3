import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { Socket } from 'node:net';
import { type SecureContext, TLSSocket } from 'node:tls';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import type { Settings } from '../../base/config/settings.ts';
import { errorCode, OperatorError } from '../../base/errors.ts';
import { notFound } from '../../features/sites/index.ts';
import type { Certificates } from './certificate.ts';
import { affordableConnections, Connections, MAX_CONNECTIONS } from './connections.ts';
import { webPhrases } from './phrases.ts';

/** Browsers send no request ahead of an answer at all. */
const MAX_PIPELINED = 8;
const IDLE_MS = 10 * 60_000;
const FIRST_BYTE_MS = 60_000;
/** The first byte of every TLS connection, and of no HTTP request. */
const TLS_HANDSHAKE = 0x16;

export interface Listener {
  close(): Promise<void>;
}

export interface Endpoint {
  readonly host: string;
  readonly port: number;
  /** The setting to name when the port cannot be had. */
  readonly setting: 'PORT' | 'SITE_PORT';
  /** Lets the port speak TLS as well, for as long as it gives a context. */
  readonly secureContext?: () => Promise<SecureContext> | undefined;
}

export async function listen(
  fetch: Parameters<typeof getRequestListener>[0],
  { host, port, setting, secureContext }: Endpoint,
  connections = new Connections(affordableConnections()),
): Promise<Listener> {
  // The adapter rejects some hostile targets before any app sees them. They get the same 404 as everything else.
  const server = createServer(oneAtATime(connections.inTurn(getRequestListener(fetch, { errorHandler: notFound }))));
  server.timeout = IDLE_MS;
  // Node enforces its limits on slow requests only in a server that listens itself, so its handler is called later.
  const handlers = server.listeners('connection');
  const speakHttp = (socket: Socket): void => {
    for (const handler of handlers) handler.call(server, socket);
  };
  async function speakTls(socket: Socket): Promise<void> {
    const context = await secureContext?.();
    if (!context || socket.destroyed) return void socket.destroy();
    const encrypted = new TLSSocket(socket, { isServer: true, secureContext: context });
    // A visitor who hangs up during the handshake would otherwise stay until the timeout.
    for (const layer of [socket, encrypted]) layer.once('end', () => encrypted.destroy());
    speakHttp(encrypted);
    connections.admitEncrypted(encrypted, socket);
  }
  server.removeAllListeners('connection').on('connection', (socket: Socket) => {
    connections.admit(socket);
    onFirstByte(socket, (byte) => {
      if (byte === TLS_HANDSHAKE) return void speakTls(socket).catch(() => socket.destroy());
      speakHttp(socket);
      socket.resume();
    });
  });
  try {
    await once(server.listen({ port, host, backlog: MAX_CONNECTIONS }), 'listening');
  } catch (cause) {
    if (errorCode(cause) === 'EADDRINUSE') throw new OperatorError(webPhrases.portInUse(port, setting));
    throw new OperatorError(webPhrases.cannotListen(host, port, setting), { cause });
  }
  return {
    async close() {
      const closed = once(server.close(), 'close');
      connections.closeAll();
      await closed;
    },
  };
}

/** Leaves the socket paused, with all that it has received still to be read. */
function onFirstByte(socket: Socket, then: (byte: number | undefined) => void): void {
  const drop = (): void => void socket.destroy();
  socket.on('error', drop).on('end', drop).setTimeout(FIRST_BYTE_MS, drop);
  socket.once('data', (received: Buffer) => {
    socket.off('end', drop).setTimeout(0, drop).pause().unshift(received);
    then(received[0]);
  });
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
  { settings, certificates }: { readonly settings: Settings; readonly certificates: Certificates },
  admin: Hono<{ Bindings: HttpBindings }>,
  routes: Hono[],
): Promise<Listener> {
  const { HOST, PORT, SITE_PORT } = settings;
  const endpoint: Endpoint = {
    host: HOST,
    port: PORT,
    setting: 'PORT',
    // Without a dashboard, no passing scanner makes the bot create a certificate.
    secureContext: () => (settings.CONFIG_TOKEN ? certificates.current().then(({ context }) => context) : undefined),
  };
  const sites = routes.reduce((app, added) => app.route('/', added), new Hono().notFound(notFound));
  if (SITE_PORT === undefined) {
    // The raw target decides, so that `/site/x/../../api` is the site app's to refuse and never reaches the admin app.
    return listen(
      (request, env) => (env.incoming.url?.startsWith('/site/') ? sites : admin).fetch(request, env),
      endpoint,
    );
  }
  const main = await listen(admin.fetch, endpoint);
  const own = await listen(sites.fetch, { host: HOST, port: SITE_PORT, setting: 'SITE_PORT' }).catch(
    async (error: unknown) => {
      await main.close();
      throw error;
    },
  );
  return { close: async () => void (await Promise.all([main.close(), own.close()])) };
}
