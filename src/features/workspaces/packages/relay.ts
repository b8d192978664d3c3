import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { Worker } from 'node:worker_threads';
import { built } from '../../../base/installation.ts';
import { Lanes } from '../../../base/lanes.ts';
import { MEGABYTE } from '../limits.ts';
import { type Page, type Rewritten, rewritePage } from './page.ts';
import type { Protocol } from './types.ts';

// The installer's only way out. It names packages and files; which addresses those have is decided here.

/** Pages are held in the bot's own memory, so those above this size are read and rewritten one at a time. */
const SMALL_PAGE_BYTES = MEGABYTE;
const MAX_PAGE_BYTES = 16 * MEGABYTE;
const MAX_ALL_PAGES_BYTES = 256 * MEGABYTE;
const MAX_REQUESTS = 4000;
const MAX_ADDRESS_BYTES = 16 * MEGABYTE;
const FILE = /^-\/(\d+)\/(\d+)\//;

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
  /** For each page, the addresses of its files. */
  const offers: string[][] = [];
  const largePages = new Lanes();
  const left = {
    requests: MAX_REQUESTS,
    pageBytes: MAX_ALL_PAGES_BYTES,
    addressBytes: MAX_ADDRESS_BYTES,
    fileBytes: maxDownloadBytes,
  };
  let incident: Incident | undefined;

  async function fetchPage(name: string): Promise<Rewritten> {
    const { mediaType } = protocol;
    const answer = await fetch(`${registry}/${protocol.pageOf(name)}`, {
      headers: { accept: mediaType },
      signal: closed.signal,
    });
    if (answer.status === 404) throw new Unmet({ kind: 'notFound', name });
    const number = offers.push([]) - 1;
    const chunks: Uint8Array[] = [];
    let size = 0;
    const body = bodyOf(answer, (bytes) => {
      size += bytes;
      left.pageBytes -= bytes;
      if (size > MAX_PAGE_BYTES || left.pageBytes < 0) throw new Unmet({ kind: 'tooComplex' });
    });
    const readUpTo = async (maxBytes: number): Promise<Page | undefined> => {
      while (size <= maxBytes) {
        const { done, value } = await body.next();
        if (done) return { mediaType, bytes: Buffer.concat(chunks.splice(0)), url: answer.url, origin, number };
        chunks.push(value);
      }
      return undefined;
    };
    const small = await readUpTo(SMALL_PAGE_BYTES);
    const rewritten = small
      ? rewritePage(small)
      : await largePages.add('', async () => {
          const page = await readUpTo(MAX_PAGE_BYTES);
          return page && rewriteLargePage(page, closed.signal).catch(() => undefined);
        });
    left.addressBytes -= rewritten?.files.reduce((sum, address) => sum + address.length, 0) ?? 0;
    if (!rewritten || left.addressBytes < 0) throw new Unmet({ kind: 'tooComplex' });
    offers[number] = rewritten.files;
    return rewritten;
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
    const [, page, index] = FILE.exec(path) ?? [];
    const file = offers[Number(page)]?.[Number(index)];
    if (file) return sendFile(file, response);
    const name = protocol.nameIn(path);
    if (!name) throw new Unmet({ kind: 'notRegistry' });
    const { bytes } = await fetchPage(name);
    response.setHeader('content-type', protocol.mediaType).end(bytes);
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

const HEAP_MB = 96;

/** Anyone can publish a huge page. In a thread with a heap of its own, it can neither stall nor crash the bot. */
async function rewriteLargePage(page: Page, signal: AbortSignal): Promise<Rewritten> {
  const worker = new Worker(built('features/workspaces/packages/page-worker.js'), {
    workerData: page,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  try {
    const [rewritten] = await once(worker, 'message', { signal });
    return rewritten;
  } finally {
    await worker.terminate();
  }
}
