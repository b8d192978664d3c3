// The installer's only way out. It names packages and files; which addresses those have is decided here.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { MEGABYTE } from '../workspace/limits.ts';
import type { Protocol } from './types.ts';

/** A page is held in the bot's own memory while it is rewritten. */
const MAX_PAGE_BYTES = 32 * MEGABYTE;
const MAX_ALL_PAGES_BYTES = 256 * MEGABYTE;
const MAX_REQUESTS = 4000;
const FILE = /^-\/(\d+)\//;

export type Incident =
  | { readonly kind: 'notFound'; readonly name: string }
  | { readonly kind: 'unreachable'; readonly cause: unknown }
  | { readonly kind: 'notRegistry' | 'tooLarge' | 'tooComplex' };

export interface Relay {
  readonly origin: string;
  readonly port: number;
  /** The latest request that was not met. Installers carry on after some, so it matters only if they fail. */
  incident(): Incident | undefined;
  close(): void;
}

class Unmet extends Error {
  constructor(readonly incident: Incident) {
    super(incident.kind);
  }
}

export async function startRelay(registry: string, protocol: Protocol, maxDownloadBytes: number): Promise<Relay> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  const closed = new AbortController();
  const files: string[] = [];
  const left = { requests: MAX_REQUESTS, pageBytes: MAX_ALL_PAGES_BYTES, fileBytes: maxDownloadBytes };
  let incident: Incident | undefined;

  function offer(address: string, base: string): string {
    const url = new URL(address, base);
    // Installers read the version from the file's name, and pip the checksum from the fragment.
    return `${origin}/-/${files.push(url.href) - 1}/${url.pathname.split('/').at(-1)}${url.hash}`;
  }

  async function sendPage(name: string, response: ServerResponse): Promise<void> {
    const headers = { accept: protocol.mediaType };
    const answer = await fetch(`${registry}/${protocol.pageOf(name)}`, { headers, signal: closed.signal });
    if (answer.status === 404) throw new Unmet({ kind: 'notFound', name });
    let size = 0;
    const page = await text(
      bodyOf(answer, (bytes) => {
        size += bytes;
        left.pageBytes -= bytes;
        if (size > MAX_PAGE_BYTES || left.pageBytes < 0) throw new Unmet({ kind: 'tooComplex' });
      }),
    );
    const links = { file: (address: string) => offer(address, answer.url), refused: `${origin}/-/refused` };
    response.setHeader('content-type', protocol.mediaType).end(protocol.rewrite(page, links));
  }

  async function sendFile(address: string, response: ServerResponse): Promise<void> {
    const body = bodyOf(await fetch(address, { signal: closed.signal }), (bytes) => {
      left.fileBytes -= bytes;
      if (left.fileBytes < 0) throw new Unmet({ kind: 'tooLarge' });
    });
    await pipeline(body, response);
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (--left.requests < 0) throw new Unmet({ kind: 'tooComplex' });
    // As the installer's proxy, the relay is also asked for whole addresses.
    const url = URL.parse(request.url ?? '', origin);
    const path = url?.origin === origin && request.method === 'GET' ? url.pathname.slice(1) : '';
    const file = files[Number(FILE.exec(path)?.[1])];
    if (file) return sendFile(file, response);
    const name = protocol.nameIn(path);
    if (!name) throw new Unmet({ kind: 'notRegistry' });
    return sendPage(name, response);
  }

  server.on('request', (request, response) => {
    serve(request, response.setHeader('cache-control', 'no-store')).catch((cause: unknown) => {
      if (cause instanceof Unmet) incident = cause.incident;
      // An installer that gives up drops its other downloads, which is no fault of the registry.
      else incident ??= { kind: 'unreachable', cause };
      if (response.headersSent) response.destroy();
      else response.writeHead(404).end();
    });
  });
  server.on('connect', (_, socket) => {
    incident = { kind: 'notRegistry' };
    socket.destroy();
  });

  return {
    origin,
    port,
    incident: () => incident,
    close() {
      closed.abort();
      server.close().closeAllConnections();
    },
  };
}

async function* bodyOf(answer: Response, count: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  if (!answer.ok || !answer.body) throw new Error(`The registry answered ${answer.status}`);
  for await (const chunk of answer.body) {
    count(chunk.length);
    yield chunk;
  }
}
