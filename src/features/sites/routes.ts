import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { getMimeType, mimes } from 'hono/utils/mime';
import type { Log } from '../../base/log.ts';
import type { SiteFile, Sites } from './file.ts';
import { sitePhrases } from './phrases.ts';

const HEADERS = {
  // Without allow-same-origin a page has an origin of its own, apart from the admin pages and from other sites.
  'Content-Security-Policy':
    'sandbox allow-scripts allow-forms allow-modals allow-popups allow-popups-to-escape-sandbox allow-downloads allow-pointer-lock',
  'X-Content-Type-Options': 'nosniff',
  // That origin makes a page's own modules, fonts and JSON cross-origin requests.
  'Access-Control-Allow-Origin': '*',
  // The address is all that keeps a site among those who were given it.
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-cache',
};

/** A visitor who takes nothing for this long gives the connection back. Players resume with a range. */
const STALL_MS = 60_000;
/** Visitors can repeat a failing request at will, and must not be able to flood the console. */
const LOG_EVERY_MS = 60_000;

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

/** Serves what is published under `/site/<id>/`, and one and the same 404 for everything else. */
export function createSiteApp({ sites, log }: { sites: Pick<Sites, 'openSiteFile'>; log: Log }): Hono {
  let quietUntil = 0;
  const report = (error: unknown): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + LOG_EVERY_MS;
    log.error(sitePhrases.failed, error);
  };
  const app = new Hono();
  app.on(['GET', 'POST'], '/site/*', async (context) => {
    const url = new URL(context.req.url);
    const [prefix, id, ...names] = decodeNames(url.pathname);
    if (prefix !== 'site' || id === undefined) return notFound();
    const wantsIndex = names.at(-1) === '';
    const path = wantsIndex ? names.with(-1, 'index.html') : names;
    const file = await sites.openSiteFile(id, path);
    if (typeof file === 'object' && 'answer' in file) return asSite(await file.answer(context));
    if (file === undefined || context.req.method === 'POST') return notFound();
    if (file !== 'folder') return send(context, file, path.at(-1) ?? '', report);
    if (wantsIndex) return notFound();
    // Relative, so that it holds behind a proxy that adds a prefix.
    const location = `./${encodeURIComponent(names.at(-1) ?? id)}/${url.search}`;
    return new Response(null, { status: 301, headers: { ...HEADERS, Location: location } });
  });
  // A page's `fetch` with a header of its own asks first. The answer is the same whether or not the site exists.
  app.options('/site/*', (context) =>
    context.body(null, 204, { ...HEADERS, 'Access-Control-Allow-Headers': '*, Authorization' }),
  );
  app.notFound(notFound);
  app.onError((error) => {
    report(error);
    // Any other answer would tell that a site exists.
    return notFound();
  });
  return app;
}

/** Also for the listener's `errorHandler`, which gets targets with `%2e%2e` or a backslash before any app does. */
export function notFound(): Response {
  return new Response('404 Not Found\n', { status: 404, headers: { ...HEADERS, 'Content-Type': TEXT } });
}

/** A page chooses how it is cached, and has no say in the other headers. */
function asSite(response: Response | undefined): Response {
  if (!response) return notFound();
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS))
    if (name !== 'Cache-Control' || !headers.has(name)) headers.set(name, value);
  return new Response(response.body, { status: response.status, headers });
}

/** Split first and decoded once, so that `%2F` stays inside its name, where the fence refuses it. */
function decodeNames(pathname: string): string[] {
  try {
    return pathname.slice(1).split('/').map(decodeURIComponent);
  } catch {
    return [];
  }
}

function send({ req, env }: Context, file: SiteFile, name: string, report: (error: unknown) => void): Response {
  const etag = `"${file.version}"`;
  const headers: Record<string, string> = { ...HEADERS, ETag: etag, 'Accept-Ranges': 'bytes' };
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
