import { posix } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { type Mention, scanPage, scanScript, scanStyle } from './scan.ts';

/** What a file asks for, still relative, since a script's addresses depend on the page that runs it. */
export interface Addresses {
  /** Each path, and whether the browser may run what it finds there. */
  readonly paths: Map<string, boolean>;
  /** Folders from which the other addresses may start. */
  readonly folders: Set<string>;
  /** Paths whose middle a script fills in, as `img/*.png`. */
  readonly patterns: Set<string>;
}

const SCANNERS: readonly [RegExp, (source: string) => Iterable<Mention>][] = [
  [/\.(?:html?|svg)$/i, scanPage],
  [/\.css$/i, scanStyle],
  [/\.(?:[cm]?js|jsx|json|webmanifest|gltf)$/i, scanScript],
];
/** Far above any address. */
const MAX_LENGTH = 2048;

export function scannerFor(path: string): ((source: string) => Iterable<Mention>) | undefined {
  return SCANNERS.find(([name]) => name.test(path))?.[1];
}

/** Paths from the site's top start with a slash. Comments and prose name nothing. */
export function addressesIn(mentions: Iterable<Mention>, siteId: string): Addresses {
  const found: Addresses = { paths: new Map(), folders: new Set(), patterns: new Set() };
  for (const { kind, text } of mentions) {
    for (const piece of kind === 'string' ? piecesOf(text) : [text]) {
      const path = piece.length > MAX_LENGTH ? undefined : pathIn(piece, siteId);
      if (!path) continue;
      const [start = '', ...rest] = path.split(/\$\{[^{}]*\}/);
      const end = rest.at(-1);
      if (end === undefined) found.paths.set(path, found.paths.get(path) || (kind !== 'link' && kind !== 'fetch'));
      // Without a fixed start and type, a pattern would name files that the page never heard of.
      else if (/[^./]/.test(start) && /\.\w+$/.test(end)) found.patterns.add(`${start}*${posix.extname(`x${end}`)}`);
      else if (start === '' && /^\/?[^/].*\.\w+$/.test(end)) found.paths.set(end.replace(/^\//, ''), true);
      if (kind === 'base' || (kind === 'string' && /.\/$/.test(start))) found.folders.add(posix.dirname(`${start}x`));
    }
  }
  return found;
}

/** A string may be an address, or markup, a style or a `srcset` that holds some. */
function piecesOf(text: string): string[] {
  return text
    .split(/\\?["'`]|\burl\(([^()"'\\]*)\)/)
    .flatMap((piece = '') => piece.split(/\s[\d.]{1,6}[wx]\s?(?:,|$)|,\s/))
    .concat(text);
}

function pathIn(address: string, siteId: string): string | undefined {
  const [url = ''] = address
    .trim()
    .replace(/\\+\/?/g, '/')
    .split(/[?#]/, 1);
  const [, own] = url.split(`/site/${siteId}/`);
  if (own !== undefined) return decode(`/${own}`);
  return /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(url) ? undefined : decode(url);
}
