import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../base/errors.ts';
import type { Fence } from '../../base/fence/fence.ts';
import { surveyedPath } from '../../base/fence/path.ts';
import type { Survey } from '../../base/fence/tree.ts';
import { type Addresses, addressesIn, scannerFor } from './addresses.ts';
import { decodeText } from './encoding.ts';
import { isPrivateName } from './file.ts';
import { SiteNames } from './names.ts';

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MAX_TOTAL_BYTES = 32 * 1024 * 1024;
/** Addresses tried, and files compared with a pattern. */
const MAX_STEPS = 2_000_000;
const STEPS_BETWEEN_PAUSES = 20_000;
const MAX_FOLDERS_IN_A_FILE = 16;

const PAGE = /\.html?$/i;
/** Anything else is a program or data. A script for the browser looks like one for Node. */
const PRESENTATION =
  /\.(?:html?|css|png|jpe?g|gif|webp|avif|svg|ico|bmp|woff2?|[ot]tf|mp3|m4a|ogg|opus|wav|flac|mp4|webm|mov)$/i;

export interface SiteSource {
  readonly id: string;
  readonly folder: string;
  /** Somebody chose the folder by its name, and with it all that it holds. */
  readonly whole: boolean;
  readonly files: Pick<Fence, 'read'>;
  readonly survey: Survey;
  /** By their paths in the survey. */
  readonly fromChat: ReadonlySet<string>;
}

export interface SiteEntry {
  readonly size: number;
  readonly version: string;
  /** `named` by a page or with its folder; `own` if it is served only for what it is now. */
  access: 'named' | 'own' | 'leftOut';
}

/** By path within the published folder. */
export type SiteContents = ReadonlyMap<string, SiteEntry>;

/** Decides which files a site serves (rule S5). What lies past the limits names nothing. */
export async function siteContents({ id, folder, whole, files, survey, fromChat }: SiteSource): Promise<SiteContents> {
  const prefix = folder && `${folder}/`;
  const contents = new Map<string, SiteEntry>();
  for (const { path, size, version } of survey.files) {
    if (!path.startsWith(prefix) || path.split('/').some(isPrivateName)) continue;
    const isOwn = PRESENTATION.test(path) && !fromChat.has(path);
    contents.set(path.slice(prefix.length), { size, version, access: whole ? 'named' : isOwn ? 'own' : 'leftOut' });
  }
  if (whole) return contents;
  const names = new SiteNames(contents.keys());
  // The link itself names the front page.
  const front = contents.get(names.find('index.html') ?? '');
  if (front) front.access = 'named';

  let bytesLeft = MAX_TOTAL_BYTES;
  await followPages(contents, names, async (path, size) => {
    const scan = scannerFor(path);
    if (!scan || size > Math.min(MAX_FILE_BYTES, bytesLeft)) return undefined;
    bytesLeft -= size;
    await setImmediate();
    return addressesIn(scan(await readSource(files, prefix + path, size)), id);
  });
  return contents;
}

/** Marks all that the served pages name, directly or through what they load. */
async function followPages(
  contents: SiteContents,
  names: SiteNames,
  read: (path: string, size: number) => Promise<Addresses | undefined>,
): Promise<void> {
  const scanned = new Map<string, Addresses | undefined>();
  // Each file with a folder from which its addresses may start. It grows while it is walked.
  const visits = new Map<string, readonly [path: string, base: string]>();
  const visit = (path: string, base: string): unknown => visits.set(`${path}\n${base}`, [path, base]);
  for (const [path, { access }] of contents)
    if (access !== 'leftOut' && PAGE.test(path)) visit(path, posix.dirname(path));

  function name(address: string, runs: boolean, bases: readonly string[]): void {
    const path = names.find(address) ?? '';
    const entry = contents.get(path);
    if (!entry) return;
    entry.access = 'named';
    // A program that is only offered for download names nothing.
    if (!scannerFor(path) || (!runs && /\.[cm]?jsx?$/i.test(path))) return;
    // A script's addresses may start where those of whatever loaded it do.
    for (const base of /\.(?:html?|svg|css)$/i.test(path) ? [posix.dirname(path)] : bases) visit(path, base);
  }

  let [steps, nextPause] = [0, STEPS_BETWEEN_PAUSES];
  async function mayTake(more: number): Promise<boolean> {
    steps += more;
    if (steps > nextPause) {
      nextPause = steps + STEPS_BETWEEN_PAUSES;
      await setImmediate();
    }
    return steps <= MAX_STEPS;
  }

  for (const [path, base] of visits.values()) {
    if (!scanned.has(path)) scanned.set(path, await read(path, contents.get(path)?.size ?? 0));
    const addresses = scanned.get(path);
    if (!addresses) continue;
    const starts = [...new Set([base, posix.dirname(path)])];
    const below = starts.flatMap((from) => [...addresses.folders].map((to) => resolve(from, to)));
    const bases = [...new Set([...starts, ...below.filter((to) => to === '.' || names.hasFolder(`${to}/`))])].slice(
      0,
      MAX_FOLDERS_IN_A_FILE,
    );
    if (!(await mayTake(addresses.folders.size))) return;
    for (const [address, runs] of addresses.paths) {
      if (!(await mayTake(bases.length))) return;
      for (const target of bases.map((from) => resolve(from, address))) {
        name(target, runs, bases);
        name(posix.join(target, 'index.html'), runs, bases);
      }
    }
    for (const pattern of starts.flatMap((from) => [...addresses.patterns].map((to) => resolve(from, to)))) {
      const [start = '', end = ''] = pattern.toLowerCase().split('*');
      if (!(await mayTake(contents.size))) return;
      for (const target of contents.keys()) {
        const folded = target.toLowerCase();
        if (start !== '' && folded.startsWith(start) && folded.endsWith(end)) name(target, true, bases);
      }
    }
  }
}

function resolve(base: string, address: string): string {
  return posix.join(address.startsWith('/') ? '.' : base, address).replace(/\/$/, '');
}

/** Empty if a running program has taken the file away since the survey. */
export async function readSource(files: Pick<Fence, 'read'>, path: string, size: number): Promise<string> {
  try {
    return await decodeText(files.read(surveyedPath(path), 0, size).bytes);
  } catch (error) {
    if (error instanceof Refusal) return '';
    throw error;
  }
}
