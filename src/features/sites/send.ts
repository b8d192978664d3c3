import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { getMimeType, mimes } from 'hono/utils/mime';
import type { SiteFile } from './file.ts';
import { HEADERS, HTML } from './notice.ts';

/** A visitor who takes nothing for this long gives the connection back. Players resume with a range. */
const STALL_MS = 60_000;
/** A larger page is sent from the pieces that all its visitors share, so that a slow one holds no copy. */
const MAX_COPIED_BYTES = 64 * 1024;

const TEXT = 'text/plain; charset=utf-8';
// Without a prototype, or `notes.constructor` would find a type.
const TYPES: Record<string, string> = Object.assign(Object.create(null), {
  ...mimes,
  cjs: 'text/javascript; charset=utf-8',
  md: TEXT,
  py: TEXT,
  ts: TEXT,
  m4a: 'audio/mp4',
  ogg: 'audio/ogg',
  wav: 'audio/wav',
  flac: 'audio/flac',
  mov: 'video/quicktime',
  vtt: 'text/vtt; charset=utf-8',
});

/** A page with one visitor's key in it. */
export function sendPage({ env }: Context, pieces: readonly Buffer[], status = 200): Response {
  const { outgoing }: HttpBindings = env;
  outgoing.setTimeout(STALL_MS);
  const size = pieces.reduce((sum, { length }) => sum + length, 0);
  const headers = { ...HEADERS, 'Cache-Control': 'no-store', 'Content-Type': HTML, 'Content-Length': String(size) };
  if (size <= MAX_COPIED_BYTES) return new Response(Buffer.concat(pieces), { status, headers });
  const start = (controller: ReadableStreamDefaultController<Uint8Array>): void => {
    for (const piece of pieces) controller.enqueue(piece);
    controller.close();
  };
  return new Response(new ReadableStream({ start }), { status, headers });
}

export function sendFile(
  { req, env }: Context,
  file: SiteFile,
  name: string,
  report: (error: unknown) => void,
): Response {
  const etag = `"${file.version}"`;
  const headers: Record<string, string> = { ...HEADERS, ETag: etag, 'Accept-Ranges': 'bytes', Vary: 'Accept' };
  if (req.header('If-None-Match')?.includes(etag)) return new Response(null, { status: 304, headers });

  const range = (req.header('If-Range') ?? etag) === etag ? parseRange(req.header('Range'), file.size) : undefined;
  const { start, end } = range ?? { start: 0, end: file.size };
  if (range && start >= end) {
    return new Response(null, { status: 416, headers: { ...headers, 'Content-Range': `bytes */${file.size}` } });
  }
  if (range) headers['Content-Range'] = `bytes ${start}-${end - 1}/${file.size}`;
  headers['Content-Type'] = getMimeType(name, TYPES) ?? 'application/octet-stream';
  headers['Content-Length'] = String(end - start);
  const { outgoing }: HttpBindings = env;
  outgoing.setTimeout(STALL_MS);
  // Cutting the connection is the only way left to say that the body is not whole.
  const abort = (error?: unknown): void => {
    if (error) report(error);
    outgoing.destroy();
  };
  return new Response(file.body(start, end, abort), { status: range ? 206 : 200, headers });
}

/** Understands a single range. HTTP lets a server answer any other with the whole file. */
function parseRange(header: string | undefined, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? '') ?? [];
  if (first) return { start: Number(first), end: last ? Math.min(Number(last) + 1, size) : size };
  return last ? { start: Math.max(size - Number(last), 0), end: size } : undefined;
}
