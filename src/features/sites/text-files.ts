import { createHash } from 'node:crypto';
import type { Settings } from '../../base/config/settings.ts';
import { readWhole, type SiteFile } from './file.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { siteUrl } from './link.ts';
import { unmuteScripts } from './reports/unmute.ts';
import { rewrite, type TextFile } from './rewrite.ts';
import type { Publisher } from './sites.ts';
import type { Site } from './visit.ts';

const KINDS: readonly [RegExp, TextFile['kind']][] = [
  [/\.html?$/i, 'html'],
  [/\.css$/i, 'css'],
  [/\.m?js$/i, 'script'],
];
const MAX_CACHED_BYTES = 16 * 1024 * 1024;
const ENTRY_BYTES = 2048;
/** How long a file goes by what it was told of the site's other files. */
const RECHECK_MS = 1000;

export interface Rewritten {
  readonly kind: TextFile['kind'];
  readonly bytes: Buffer;
  readonly version: string;
}

interface Entry {
  readonly version: string;
  readonly result: Promise<Rewritten | undefined>;
  /** What the rewrite asked about other files, and was told. */
  readonly answers: Map<string, boolean>;
  checkedAt: number;
  size: number;
}

export function rootFrom(path: readonly string[]): string {
  return '../'.repeat(path.length - 1) || './';
}

/** Pages, styles and scripts as they are served. Each is rewritten once, and its visitors share the result. */
export class TextFiles {
  /** The least recently used first. */
  readonly #entries = new Map<string, Entry>();
  #size = 0;

  constructor(private readonly settings: Settings) {}

  /** Undefined if the file is to be served as it is. */
  async get(publisher: Publisher, site: Site, path: readonly string[], file: SiteFile): Promise<Rewritten | undefined> {
    const name = path.at(-1) ?? '';
    const kind = KINDS.find(([ending]) => ending.test(name))?.[1];
    if (!kind || file.size > MAX_TEXT_BYTES) return undefined;
    const serves = async (other: string): Promise<boolean> =>
      Boolean(
        await (other.endsWith('/') ? publisher.hasFolder?.(site.id, other) : publisher.open(site.id, other.split('/'))),
      );
    const link = siteUrl(this.settings, site.id);
    const key = link + path.join('/');

    const known = this.#entries.get(key);
    if (known?.version === file.version && (await stillHolds(known, serves))) {
      if (this.#entries.get(key) === known && this.#entries.delete(key)) this.#entries.set(key, known);
      return known.result;
    }

    const answers = new Map<string, boolean>();
    const has = async (other: string): Promise<boolean> => {
      const answer = answers.get(other) ?? (await serves(other));
      answers.set(other, answer);
      return answer;
    };
    const result = load(file, { kind, link, path, has });
    const entry: Entry = { version: file.version, result, answers, checkedAt: performance.now(), size: 0 };
    this.#drop(key);
    this.#entries.set(key, entry);
    try {
      const rewritten = await result;
      if (this.#entries.get(key) === entry) this.#count(entry, rewritten?.bytes.length ?? 0);
      return rewritten;
    } catch (error) {
      this.#drop(key);
      throw error;
    }
  }

  #count(entry: Entry, bytes: number): void {
    entry.size = [...entry.answers.keys()].reduce((sum, path) => sum + path.length, ENTRY_BYTES + bytes);
    this.#size += entry.size;
    for (const key of this.#entries.keys()) {
      if (this.#size <= MAX_CACHED_BYTES) return;
      this.#drop(key);
    }
  }

  #drop(key: string): void {
    this.#size -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }
}

async function stillHolds(entry: Entry, serves: (path: string) => Promise<boolean>): Promise<boolean> {
  if (performance.now() - entry.checkedAt < RECHECK_MS) return true;
  entry.checkedAt = performance.now();
  for (const [path, answer] of entry.answers) if ((await serves(path)) !== answer) return false;
  return true;
}

async function load(file: SiteFile, text: TextFile): Promise<Rewritten | undefined> {
  const original = await readWhole(file);
  const rewritten = await rewrite(original, text);
  const bytes = text.kind === 'html' ? unmuteScripts(rewritten) : rewritten;
  if (bytes === original && text.kind !== 'html') return undefined;
  return { kind: text.kind, bytes, version: createHash('sha256').update(bytes).digest('base64url') };
}
