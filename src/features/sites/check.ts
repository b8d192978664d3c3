import { posix } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { setImmediate } from 'node:timers/promises';
import type { Fence } from '../../base/fence/fence.ts';
import type { Phrase } from '../../base/phrase.ts';
import { readSource, type SiteContents } from './contents.ts';
import { sitePhrases } from './phrases.ts';
import { type Mention, scanPage, scanScript, scanStyle } from './scan.ts';

const MAX_FILES = 200;
const MAX_FILE_BYTES = 512 * 1024;
const MAX_TOTAL_BYTES = 4 * 1024 * 1024;
const MAX_WARNINGS = 8;
const MAX_NAMED_FILES = 8;
const MAX_SHOWN_LENGTH = 80;

type Problem = 'storage' | 'absolute' | 'missing';

interface Published {
  readonly paths: ReadonlySet<string>;
  readonly names: ReadonlySet<string>;
}

/** Counts the files that publishing `folder` makes public, and says which it leaves out and what will not work in a browser. */
export async function checkSite(
  files: Pick<Fence, 'read'>,
  folder: string,
  contents: SiteContents,
): Promise<{ count: number; leftOut: Phrase | undefined; warnings: Phrase[] }> {
  const prefix = folder && `${folder}/`;
  const all = [...contents]
    .map(([path, entry]) => ({ ...entry, path, depth: path.split('/').length }))
    .sort((a, b) => a.depth - b.depth || (a.path < b.path ? -1 : 1));
  const served = all.filter(({ access }) => access !== 'leftOut');
  const others = all.filter(({ access }) => access === 'leftOut');
  const named = others.slice(0, MAX_NAMED_FILES).map(({ path }) => shorten(prefix + path));
  const leftOut = others.length > 0 ? sitePhrases.leftOut(named, others.length - named.length, folder) : undefined;
  const paths = new Set(served.map(({ path }) => path));
  const published = { paths, names: new Set(served.map(({ path }) => posix.basename(path))) };
  const warnings: Phrase[] = paths.has('index.html') ? [] : [sitePhrases.noIndex];

  let [filesLeft, bytesLeft, skipped] = [MAX_FILES, MAX_TOTAL_BYTES, false];
  for (const { path, size } of served) {
    const scan = scannerFor(path);
    if (!scan) continue;
    if (filesLeft === 0 || size > Math.min(MAX_FILE_BYTES, bytesLeft)) {
      skipped = true;
      continue;
    }
    filesLeft -= 1;
    bytesLeft -= size;
    await setImmediate();
    const source = readSource(files, prefix + path, size);
    for (const [problem, { text, offset }] of problemsOf(
      [...scan(source)].filter(({ kind }) => kind !== 'string'),
      path,
      published,
    )) {
      if (warnings.length === MAX_WARNINGS)
        return { count: paths.size, leftOut, warnings: [...warnings, sitePhrases.moreProblems] };
      const line = source.slice(0, offset).split('\n').length;
      warnings.push(sitePhrases[problem](`${shorten(prefix + path)}:${line}`, shorten(text)));
    }
  }
  return { count: paths.size, leftOut, warnings: skipped ? [...warnings, sitePhrases.partlyChecked] : warnings };
}

function scannerFor(path: string): ((source: string) => Iterable<Mention>) | undefined {
  if (/\.html?$/i.test(path)) return scanPage;
  if (/\.css$/i.test(path)) return scanStyle;
  // A minified library tests for storage before it uses it, and is not the member's to mend.
  return /(?<!\.min)\.m?js$/i.test(path) ? scanScript : undefined;
}

/** Each problem once in a file. */
function* problemsOf(mentions: Mention[], path: string, published: Published): Generator<[Problem, Mention]> {
  const rebased = mentions.some(({ kind, text }) => kind === 'base' && text !== '');
  const seen = new Set<string>();
  for (const mention of mentions) {
    if (seen.has(mention.text)) continue;
    seen.add(mention.text);
    const problem = judge(mention, path, published);
    if (problem && !(rebased && problem === 'missing')) yield [problem, mention];
  }
}

function judge({ kind, text }: Mention, from: string, { paths, names }: Published): Problem | undefined {
  if (kind === 'storage') return 'storage';
  const [url = ''] = text.trim().replaceAll('\\', '/').split(/[?#]/, 1);
  if (url === '' || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(url)) return undefined;
  if (url.startsWith('/')) return url.startsWith('/site/') ? undefined : 'absolute';
  // Filled in later by a script or a template, or spelt with a character reference.
  if (/[{}<]|&\w*;|&$/.test(url)) return undefined;
  const target = posix.join(posix.dirname(from), decode(url));
  if (paths.has(target) || paths.has(posix.join(target, 'index.html'))) return undefined;
  // Which page runs a script is unknown, so a file of that name anywhere will do.
  if (kind === 'fetch' && /js$/i.test(from) && names.has(posix.basename(target))) return undefined;
  return 'missing';
}

function shorten(text: string): string {
  const line = text.replace(/[\s\p{C}]+/gu, ' ');
  return line.length > MAX_SHOWN_LENGTH ? `…${[...line].slice(-MAX_SHOWN_LENGTH).join('')}` : line;
}
