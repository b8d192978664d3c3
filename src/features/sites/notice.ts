import { html } from 'hono/html';
import type { Phrase } from '../../base/phrase.ts';
import { pagePhrases } from './page-phrases.ts';

/** On every answer under `/site/`. */
export const HEADERS = {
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

export const HTML = 'text/html; charset=utf-8';

/** In both languages, since the 404 must not tell anything of a site. */
export function noticePage({ id, en }: Phrase, status: number): Response {
  const page = html`<!doctype html>
<html lang="id">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${status}</title>
<body style="max-width: 28rem; margin: 18vh auto; padding: 0 1.5rem; font: 1.1rem/1.5 system-ui, sans-serif">
<h1>${status}</h1>
<p>${id}</p>
<p lang="en">${en}</p>
`;
  return new Response(String(page), { status, headers: { ...HEADERS, 'Content-Type': HTML } });
}

/** Also for the listener's `errorHandler`, which gets targets with `%2e%2e` or a backslash before any app does. */
export function notFound(): Response {
  return noticePage(pagePhrases.notFound, 404);
}
