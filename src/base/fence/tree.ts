// Walks over whatever a hostile program has left: any depth, any names, any modes, any number of entries.
import { randomUUID } from 'node:crypto';
import { lstatSync, type Stats } from 'node:fs';
import { opendir, rename, rmdir, unlink } from 'node:fs/promises';
import { errorCode } from '../errors.ts';
import { Folder } from './folder.ts';
import { MAX_DEPTH, MAX_ENTRIES, MAX_PATH_LENGTH } from './limits.ts';
import { isSafeName } from './path.ts';

export interface Survey {
  /** The plain files that a path can name, in no order. */
  readonly files: { readonly path: string; readonly size: number; readonly version: string }[];
  /** The folders that a path can name. */
  readonly folders: string[];
  links: number;
  bytes: number;
  entries: number;
  /** There are too many entries, or they lie too deep, so the rest is an undercount. */
  overgrown: boolean;
}

/** A file with a second name may be somebody else's file. */
export function isPlainFile(stats: Stats): boolean {
  return stats.isFile() && stats.nlink === 1;
}

/** Changes whenever the file does. */
export function versionOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino}-${size}-${ctimeMs}`;
}

export async function surveyTree(root: string): Promise<Survey> {
  const survey: Survey = { files: [], folders: [], links: 0, bytes: 0, entries: 0, overgrown: false };
  const visit = (place: string | Buffer, prefix: string | undefined, depth: number): Promise<void> =>
    inside(place, async (folder) => {
      for await (const { name, stats } of entriesOf(folder)) {
        if (depth > MAX_DEPTH || survey.entries >= MAX_ENTRIES || `${prefix}${name}`.length > MAX_PATH_LENGTH) {
          survey.overgrown = true;
          return;
        }
        survey.entries += 1;
        const text = name.toString();
        const nameable = prefix !== undefined && isSafeName(text) && name.equals(Buffer.from(text));
        if (stats.isDirectory()) await visit(folder.entry(name), nameable ? `${prefix}${text}/` : undefined, depth + 1);
        else survey.bytes += stats.size;
        if (nameable && isPlainFile(stats))
          survey.files.push({ path: prefix + text, size: stats.size, version: versionOf(stats) });
        if (nameable && stats.isDirectory()) survey.folders.push(prefix + text);
        if (stats.isSymbolicLink()) survey.links += 1;
      }
    });
  await visit(root, '', 1);
  return survey;
}

/** Removes each entry that `isUnwanted`, with all that it holds. Nothing may be running in the tree. */
export function pruneTree(root: string, isUnwanted: (path: string, stats: Stats) => boolean): Promise<void> {
  const visit = (place: string | Buffer, prefix: string): Promise<void> =>
    inside(place, async (folder) => {
      for await (const { name, stats } of entriesOf(folder)) {
        const [entry, path] = [folder.entry(name), prefix + name.toString()];
        if (isUnwanted(path, stats)) await (stats.isDirectory() ? removeTree(entry) : unlink(entry));
        else if (stats.isDirectory()) await visit(entry, `${path}/`);
      }
    });
  return visit(root, '');
}

/** Returns the bytes freed. Nothing may be running in the tree. */
export async function removeTree(root: string | Buffer): Promise<number> {
  let bytes = 0;
  await inside(root, async (top) => {
    // Branches that lie too deep are moved to the top for another pass, which bounds the open descriptors.
    let moved = false;
    const empty = async (folder: Folder, depth: number): Promise<void> => {
      for await (const { name, stats } of entriesOf(folder)) {
        const entry = folder.entry(name);
        if (!stats.isDirectory()) {
          await unlink(entry);
          bytes += stats.size;
        } else if (depth < MAX_DEPTH) {
          await inside(entry, (child) => empty(child, depth + 1));
          await rmdir(entry);
        } else {
          await inside(entry, () => rename(entry, top.entry(randomUUID())));
          moved = true;
        }
      }
    };
    do {
      moved = false;
      await empty(top, 1);
    } while (moved);
    await rmdir(root);
  });
  return bytes;
}

/** Does nothing if the folder has gone or has been swapped for something else. */
async function inside(place: string | Buffer, work: (folder: Folder) => Promise<void>): Promise<void> {
  let folder: Folder | undefined;
  try {
    folder = Folder.open(place);
    folder.unlock();
    await work(folder);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ENOTDIR') throw error;
  } finally {
    folder?.close();
  }
}

async function* entriesOf(folder: Folder): AsyncGenerator<{ name: Buffer; stats: Stats }> {
  // Latin-1 carries every byte of a name unchanged.
  for await (const entry of await opendir(folder.path, { encoding: 'latin1' })) {
    const name = Buffer.from(entry.name, 'latin1');
    const stats = lstatSync(folder.entry(name), { throwIfNoEntry: false });
    if (stats) yield { name, stats };
  }
}
