// A `<form>` that posts to a table by itself, with its inputs named after the columns.
import type { Context } from 'hono';
import { html } from 'hono/html';
import type { Language, Phrase } from '../../../base/phrase.ts';
import { ApiRefusal, readText } from '../../sites/index.ts';
import { apiPhrases as phrases } from '../phrases/api.ts';
import type { Table } from '../types.ts';
import type { GivenValues } from './rows.ts';

/** From `_haikaru/tables/<name>`. Relative, so that it holds behind a proxy that adds a prefix. */
const SITE_ROOT = '../../';
const STYLE = `:root{color-scheme:light dark;font:1.125rem/1.5 system-ui,sans-serif}
body{max-width:28rem;margin:20vh auto 0;padding:0 1.5rem;text-align:center;overflow-wrap:anywhere}
h1{font-size:1.5rem}a{display:inline-block;padding:.75rem}`;

export function isForm({ req }: Context): boolean {
  return /^(?:application\/x-www-form-urlencoded|multipart\/form-data)/i.test(req.header('Content-Type') ?? '');
}

export async function readFields(c: Context, maxBytes: number): Promise<FormData> {
  const headers = { 'Content-Type': c.req.header('Content-Type') ?? '' };
  const body = await readText(c, maxBytes);
  return new Response(body, { headers }).formData().catch(() => {
    throw new ApiRefusal(phrases.badForm, 400, 'request');
  });
}

/** Boxes that share a name give a list. Names that start with `_`, and the button's, are the form's own. */
export function valuesIn(fields: FormData, { columns }: Table): GivenValues {
  const values = new Map<string, string[]>();
  for (const [field, value] of fields) {
    const name = field.replace(/\[\]$/, '');
    if (/^(?:_|submit$)/.test(name) && !columns.some((column) => column.name === name)) continue;
    if (typeof value !== 'string' && value.size > 0) throw new ApiRefusal(phrases.noFiles, 422, 'refused');
    if (typeof value === 'string')
      values
        .set(name, values.get(name) ?? [])
        .get(name)
        ?.push(value);
  }
  return [...values].map(([name, list]) => [name, list.length === 1 ? list[0] : list]);
}

/** Where the browser goes once the row is stored, so that a reload posts nothing. `_next` cannot leave the site. */
export function nextAddress(fields: FormData, table: Table): string {
  const [next, top] = [fields.get('_next'), 'http://site.invalid/top/'];
  const wanted = typeof next === 'string' && next.replace(/^\/(?!\/)/, '');
  const href = wanted !== false && URL.canParse(wanted, top) ? new URL(wanted, top).href : '';
  return href.startsWith(top) ? SITE_ROOT + href.slice(top.length) : `./${encodeURIComponent(table.name)}?saved`;
}

export function savedPage(c: Context, language: Language): Response | Promise<Response> {
  return c.html(answerPage(language, phrases.saved, html`<a href="${SITE_ROOT}">${phrases.toSite[language]}</a>`));
}

/** Only the browser's own way back has the form as it was filled in. */
export function refusedPage(language: Language, reason: Phrase): ReturnType<typeof html> {
  return answerPage(language, phrases.notSaved, html`<p>${reason[language]}</p><p>${phrases.goBack[language]}</p>`);
}

function answerPage(language: Language, title: Phrase, body: ReturnType<typeof html>): ReturnType<typeof html> {
  return html`<!doctype html><html lang="${language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${title[language]}</title>
<style>${STYLE}</style><h1>${title[language]}</h1>${body}</html>`;
}
