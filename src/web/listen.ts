import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { errorCode, OperatorError } from '../errors.ts';
import { webPhrases } from '../i18n/web.ts';
import { notFound } from './site-app.ts';

/** Each connection costs memory, and the sites are open to the world. */
const MAX_CONNECTIONS = 1024;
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
  const server = createServer(getRequestListener(fetch, { errorHandler: notFound }));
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
