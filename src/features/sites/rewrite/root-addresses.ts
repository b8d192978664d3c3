// Finds addresses that start at the server's root, which their author meant to be the site's.
import { unescape as decode } from 'node:querystring';
import { scanStyle } from '../scan.ts';

export interface RootAddress {
  /** Of its first slash. */
  readonly offset: number;
  /** It is the site's own if the site has this: a file, a folder that ends in a slash, or '' for the top. */
  readonly path: string;
}

/** In one file. Those past it stay as they are. */
export const MAX_ADDRESSES = 20_000;
/** How far before and after a string its use is looked for. */
const CONTEXT = 120;
const QUOTED = /(?:["'`]|\burl\()(\/(?:[^"'`\\\n?#$)]|(?<=\([^()]{0,80})\)(?=[^\s;"'`])){0,2048})/g;
/** A value of its own: not the rest of another address, nor a quotation in prose. */
const STARTS_VALUE = /(?:^|[(,=:[?{|&>]|\*\/|\b(?:return|from|import|default|origin\s*\+))\s*\\?["'`]$|\burl\($/;
const USED_AS_TEXT =
  /(?:\b(?:split|join|replace(?:All)?|includes|(?:starts|ends)With|indexOf|lastIndexOf|concat|alert|log)\(|\b(?:textContent|innerText)\s*=)\s*.$/;
const USED_AS_LINK = /(?:\b(?:href|action|location)\s*[=:]|\blocation\.(?:assign|replace)\()\s*\\?.$/;
const ON_ANOTHER_HOST = /^.\s*,\s*["'`]https?:/;
const CONTINUED = /^(?:\$\{|["'`]\s*\+)/;
/** Where Vite and webpack keep the folder that they put before a lazy chunk's name. */
const BUNDLER_BASES: readonly [bundler: string, before: RegExp, after: RegExp][] = [
  ['modulepreload', /function\s*\(\w+(?:,\s*\w+)?\)\s*\{\s*return\s*.$/, /^.\s*\+\s*\w+;?\s*\}/],
  ['webpackChunk', /\.p\s*=\s*.$/, /^.[,;}]/],
];

export function* inAddress(address: string, offset: number): Generator<RootAddress> {
  const [, path] = /^\/(?![/\\])([^?#]*)/.exec(address.trim()) ?? [];
  if (path !== undefined) yield { offset, path: decode(path) };
}

export function* inStyle(source: string, start = 0): Generator<RootAddress> {
  for (const { text, offset } of scanStyle(source)) yield* inAddress(text, start + source.indexOf(text.trim(), offset));
}

/** Goes by what stands around a quote, so markup inside a string and templates inside templates need no parsing. */
export function* inScript(source: string, start = 0): Generator<RootAddress> {
  const bases = BUNDLER_BASES.filter(([bundler]) => source.includes(bundler));
  let count = 0;
  for (const { 0: whole, 1: address = '', index } of source.matchAll(QUOTED)) {
    if (++count > MAX_ADDRESSES) return;
    const end = index + whole.length;
    const offset = end - address.length;
    const before = source.slice(Math.max(0, offset - CONTEXT), offset);
    const after = source.slice(end, end + CONTEXT);
    const isContinued = CONTINUED.test(after);
    const isLink = USED_AS_LINK.test(before) && (address !== '/' || !isContinued);
    const isBase = address === '/' && bases.some(([, opens, closes]) => opens.test(before) && closes.test(after));
    const isFile = /\.\w+$/.test(address);
    // `/img/${name}` is the site's own if its folder is.
    const known = isContinued && !isFile ? address.slice(0, address.lastIndexOf('/') + 1) : address;
    const isValue = STARTS_VALUE.test(before) && !USED_AS_TEXT.test(before) && !ON_ANOTHER_HOST.test(after);
    if (isBase || (isLink && known === address) || (isValue && (isFile || /.\/$/.test(known))))
      yield* inAddress(known, start + offset);
  }
}
