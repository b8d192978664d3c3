import { isUtf8 } from 'node:buffer';
import { unescape as decode } from 'node:querystring';
import { html } from 'hono/html';
import { decodeText } from './encoding.ts';
import { type Outline, outlineOf } from './rewrite/outline.ts';
import { inScript, inStyle, MAX_ADDRESSES, type RootAddress } from './rewrite/root-addresses.ts';

/** Different ones in a file. Each costs a look-up. */
const MAX_PATHS = 2000;

export interface TextFile {
  readonly kind: 'html' | 'css' | 'script';
  /** The site's public link, which ends in a slash. */
  readonly link: string;
  /** As requested, with `index.html` filled in. */
  readonly path: readonly string[];
  /** Whether the site serves a file such as `assets/a.js`, or any in a folder such as `assets/`. */
  has(path: string): Promise<boolean>;
}

interface Insertion {
  readonly offset: number;
  readonly text: string;
}

/** A file as visitors get it: UTF-8, with as many lines as it had. Gives `bytes` itself if nothing changes. */
export async function rewrite(bytes: Buffer, file: TextFile): Promise<Buffer> {
  const source = await decodeText(bytes);
  const outline = file.kind === 'html' ? await outlineOf(source) : undefined;
  const addresses = outline?.addresses ?? (file.kind === 'css' ? inStyle : inScript)(source);
  const insertions = [...(await intoSite(addresses, file)), ...(outline ? await openGraph(outline, file) : [])];
  if (insertions.length === 0 && isUtf8(bytes)) return bytes;

  insertions.sort((a, b) => a.offset - b.offset);
  const pieces = insertions.map(({ offset, text }, at) => source.slice(insertions[at - 1]?.offset ?? 0, offset) + text);
  return Buffer.from(pieces.join('') + source.slice(insertions.at(-1)?.offset ?? 0));
}

/** Not made relative, since a script's address may be read against any page, or against the script itself. */
async function intoSite(addresses: Iterable<RootAddress>, { link, has }: TextFile): Promise<Insertion[]> {
  const text = new URL(link).pathname.slice(0, -1);
  const isOwn = new Map([['', true]]);
  const insertions: Insertion[] = [];
  for (const { offset, path } of addresses) {
    if (!isOwn.has(path) && isOwn.size <= MAX_PATHS) isOwn.set(path, await has(path));
    if (isOwn.get(path)) insertions.push({ offset, text });
    if (insertions.length === MAX_ADDRESSES) break;
  }
  return insertions;
}

/** The tags from which WhatsApp draws a pasted link's preview, as far as the page lacks them. */
async function openGraph(outline: Outline, file: TextFile): Promise<Insertion[]> {
  const { title, description, picture, declared, headOffset } = outline;
  if (!title || headOffset === undefined) return [];
  const image = picture && (await ownLink(picture, file));
  const text = Object.entries({ 'og:title': title, 'og:description': description, 'og:image': image })
    .filter(([property, content]) => content && !declared.has(property))
    .map(([property, content]) => html`<meta property="${property}" content="${content}">`)
    .join('');
  return text ? [{ offset: headOffset, text }] : [];
}

async function ownLink(address: string, { link, path, has }: TextFile): Promise<string | undefined> {
  const page = `file:///${path.map(encodeURIComponent).join('/')}`;
  const [, own] = URL.canParse(address, page) ? new URL(address, page).href.split(/^file:\/\/\//) : [];
  return own && (await has(decode(own))) ? link + own : undefined;
}
