import { setImmediate } from 'node:timers/promises';
import { clip } from '../../../base/text.ts';
import { inAddress, inScript, inStyle, MAX_ADDRESSES, type RootAddress } from './root-addresses.ts';

const MAX_TITLE_LENGTH = 100;
const MAX_DESCRIPTION_LENGTH = 200;
/** As in Chromium. The parser's time for each tag grows with the depth. */
const MAX_DEPTH = 512;
const CHUNK_LENGTH = 32 * 1024;
const ADDRESS = /^(?:(?:xlink:)?href|src|poster|(?:form)?action|data|background|data-(?:src|href|bg|background))$/;
const SCRIPT_TYPE = /^(?:|module|importmap|.*(?:java|ecma)script.*|text\/babel)$/i;

/** What one reading of a page finds. */
export interface Outline {
  readonly addresses: readonly RootAddress[];
  readonly title: string;
  readonly description: string;
  /** The first photo, as the page names it. */
  readonly picture: string | undefined;
  /** The Open Graph properties that it has. */
  readonly declared: ReadonlySet<string>;
  /** Where a tag for its head can go. Undefined for a fragment. */
  readonly headOffset: number | undefined;
}

export async function outlineOf(source: string): Promise<Outline> {
  const { Parser } = await import('htmlparser2');
  const addresses: RootAddress[] = [];
  const meta = new Map<string, string>();
  // The text of the first of each that has any.
  const texts = new Map<string, string>();
  let reading: string | undefined;
  let code: { scan: typeof inScript | undefined; start: number } | undefined;
  let [picture, headOffset]: [string?, number?] = [];
  let [depth, drawings, isElsewhere, inBody] = [0, 0, false, false];
  const add = (found: Iterable<RootAddress>): void => {
    for (const address of found) if (addresses.length < MAX_ADDRESSES) addresses.push(address);
  };

  const parser = new Parser({
    onprocessinginstruction(name) {
      if (name === '!doctype') headOffset ??= parser.endIndex + 1;
    },
    onattribute(name, value) {
      const raw = source.slice(parser.startIndex, parser.endIndex);
      add(inAttribute(name, value, raw, parser.startIndex));
    },
    onopentag(name, { href = '', src = '', type = '', content, property, name: label }) {
      const start = parser.endIndex + 1;
      depth += 1;
      if (!/^(?:html|head|meta|title|link|base|script|style)$/.test(name)) inBody = true;
      if (name === 'html' || name === 'head') headOffset = inBody ? headOffset : start;
      if (name === 'svg') drawings += 1;
      if (name === 'base' && /^(?:https?:)?\/\//i.test(href)) isElsewhere = true;
      if (name === 'meta' && content) meta.set((property ?? label ?? '').toLowerCase(), content);
      if (name === 'img' && /\.(?:jpe?g|png|webp)$/i.test(src)) picture ??= src;
      if (name === 'style') code = { scan: inStyle, start };
      if (name === 'script') code = { scan: SCRIPT_TYPE.test(type) ? inScript : undefined, start };
      if (name === 'br') this.ontext?.(' ');
      if (/^(?:title|h1|p)$/.test(name) && drawings === 0 && !texts.get(name)?.trim()) reading ??= name;
    },
    ontext(text) {
      if (reading && !code) texts.set(reading, (texts.get(reading) ?? '') + text);
    },
    onclosetag(name, isImplied) {
      depth -= 1;
      if (name === 'svg') drawings -= 1;
      if (name === reading) reading = undefined;
      if (name === 'title' && !inBody && !isImplied) headOffset = source.indexOf('>', parser.endIndex) + 1 || undefined;
      if (code?.scan) add(code.scan(source.slice(code.start, parser.startIndex), code.start));
      code = undefined;
    },
  });
  for (let at = 0; at < source.length && depth <= MAX_DEPTH; at += CHUNK_LENGTH) {
    if (at > 0) await setImmediate();
    parser.write(source.slice(at, at + CHUNK_LENGTH));
  }
  parser.end();

  const first = (length: number, ...choices: (string | undefined)[]): string =>
    clip(choices.map((text = '') => text.replace(/[\s\p{Cc}]+/gu, ' ').trim()).find(Boolean) ?? '', length);
  return {
    addresses: isElsewhere ? [] : addresses,
    title: first(MAX_TITLE_LENGTH, meta.get('og:title'), texts.get('title'), texts.get('h1')),
    description: first(MAX_DESCRIPTION_LENGTH, meta.get('og:description'), meta.get('description'), texts.get('p')),
    picture: isElsewhere ? undefined : picture,
    declared: new Set(meta.keys()),
    headOffset,
  };
}

/** `raw` is the whole attribute as it is written, from `start` on. */
function* inAttribute(name: string, value: string, raw: string, start: number): Generator<RootAddress> {
  if (!raw.includes('/')) return;
  const valueAt = /^[^=]*=\s*["']?\s*/.exec(raw)?.[0].length ?? 0;
  const [written, offset] = [raw.slice(valueAt), start + valueAt];
  if (ADDRESS.test(name) && written.startsWith('/')) yield* inAddress(value, offset);
  else if (name === 'style') yield* inStyle(written, offset);
  else if (name.startsWith('on')) yield* inScript(written, offset);
  else if (name.endsWith('srcset') || name === 'content') {
    const each = name === 'content' ? /(?<=^\d+\s?;\s?url=)\/[^\s"']*/gi : /(?<=^|[\s,])\/[^\s,"']*/g;
    for (const { 0: address, index } of written.matchAll(each)) yield* inAddress(address, offset + index);
  }
}
