import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, OperatorError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { ChatParts } from '../../chat/parts.ts';
import { importHistory } from './history.ts';
import type { Job } from './job.ts';
import { importMemory } from './memory.ts';
import { importPhrases as phrases } from './phrases.ts';
import { joinTwins } from './places.ts';
import { type ImportReport, noCounts, type OnProgress } from './report.ts';
import { importScheduler } from './scheduler.ts';

const MAX_FILE_BYTES = 1024 ** 3;
const PROGRESS_MS = 3000;
const SOURCES = [
  { folder: 'history', names: /^[^.].*\.json$/i, read: importHistory },
  { folder: 'memory', names: /^[^.].*\.json$/i, read: importMemory },
  { folder: '', names: /^scheduler\.json$/i, read: importScheduler },
];

/** Imports every file that the earlier bot left in `data/`, and only ever reads them. */
export async function importFiles(parts: ChatParts, signal: AbortSignal, progress: OnProgress): Promise<ImportReport> {
  const counts = noCounts();
  const problems: Phrase[] = [];
  const files = [];
  for (const { folder, names, read } of SOURCES) {
    const found = await readdir(join(parts.home.data, folder)).catch((error: unknown) => {
      if (errorCode(error) !== 'ENOENT') problems.push(phrases.skipped(join('data', folder), causeOf(error)));
      return [];
    });
    for (const name of found.sort()) if (names.test(name)) files.push({ name: join('data', folder, name), read });
  }

  let done = 0;
  if (files.length > 0) progress(phrases.starting(files.length));
  const ticker = setInterval(() => progress(phrases.progress(done, files.length, counts)), PROGRESS_MS);
  try {
    for (const { name, read } of files) {
      const damaged = { count: 0, first: 0 };
      const note: Job['damaged'] = (place) => {
        damaged.count += 1;
        damaged.first ||= place;
      };
      try {
        const path = join(parts.home.root, name);
        await read({ parts, path, modifiedAt: await inspect(path), signal, counts, damaged: note });
        if (damaged.count > 0) problems.push(phrases.damagedEntries(name, damaged));
      } catch (error) {
        if (signal.aborted) throw new OperatorError(phrases.interrupted);
        problems.push(phrases.skipped(name, causeOf(error)));
      }
      done += 1;
    }
    if (files.length > 0) await joinTwins(parts, signal);
  } finally {
    clearInterval(ticker);
  }
  return { files: files.length, counts, problems };
}

/** Gives the time of its last change. */
async function inspect(path: string): Promise<number> {
  const stats = await stat(path);
  if (!stats.isFile()) throw new OperatorError(phrases.causes.notAFile);
  if (stats.size > MAX_FILE_BYTES) throw new OperatorError(phrases.causes.tooLarge(MAX_FILE_BYTES));
  return Math.floor(stats.mtimeMs);
}

function causeOf(error: unknown): Phrase {
  return error instanceof OperatorError ? error.phrase : phrases.causes.system(String(error));
}
