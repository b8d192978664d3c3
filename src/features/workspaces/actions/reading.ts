import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../../base/fence/limits.ts';
import { showPath } from '../../../base/fence/path.ts';
import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import { formatSize } from '../../../base/size.ts';
import { type Call, showCode } from '../../../chat/actions/action.ts';
import { isPackagePath } from '../limits.ts';
import { editPhrases } from '../phrases/edit.ts';
import { commandPhrases, filePhrases, storagePhrases, usages } from '../phrases/workspace.ts';
import { PAGE, PATH } from './fields.ts';
import { splitWords } from './typed.ts';
import { defineVerb } from './verb.ts';

const PAGE_FILES = 50;

export const files = defineVerb({
  needs: 'use',
  usage: usages.files,
  input: v.object({ page: PAGE }),

  parse(rest) {
    if (!/^\d{0,9}$/.test(rest.trim())) throw new Refusal(commandPhrases.writeItAs(usages.files.syntax));
    return { page: Number(rest) };
  },

  async run({ page }, { call, workspaces, settings }, { id, name }) {
    const survey = await workspaces.files(id).survey();
    if (survey.entries === 0) return filePhrases.noFiles(name);
    const own = survey.files.filter(({ path }) => !isPackagePath(path));
    const packaged = survey.files.filter(({ path }) => isPackagePath(path));
    const lines = own
      .toSorted((a, b) => (a.path < b.path ? -1 : 1))
      .slice((page - 1) * PAGE_FILES, page * PAGE_FILES)
      .map(({ path, size }) => `${path} (${formatSize(size)})`);
    return joinPhrases([
      filePhrases.summary(name, own.length, formatSize(survey.bytes), settings.WORKSPACE_QUOTA_MB),
      lines.length > 0 && showCode(lines.join('\n'), call),
      packaged.length > 0 &&
        editPhrases.packages(packaged.length, formatSize(packaged.reduce((sum, { size }) => sum + size, 0))),
      showPage(page, Math.ceil(own.length / PAGE_FILES) || 1, '/ws files', call),
      survey.overgrown && storagePhrases.tooManyFiles(MAX_ENTRIES, MAX_DEPTH),
    ]);
  },
});

const PAGE_BYTES = 8000;
/** A UTF-8 character has at most this many bytes after its first. */
const CONTINUATION_BYTES = 3;

export const read = defineVerb({
  needs: 'use',
  usage: usages.read,
  input: v.object({ path: PATH, page: PAGE }),

  parse(rest) {
    const words = splitWords(rest);
    const page = words.length > 1 && /^\d{1,9}$/.test(words.at(-1) ?? '') ? Number(words.pop()) : 1;
    return { path: words.join(' '), page };
  },

  run({ path, page }, { call, workspaces }, { id }) {
    const name = showPath(path);
    const { bytes, size } = workspaces.files(id).read(path, (page - 1) * PAGE_BYTES, PAGE_BYTES + CONTINUATION_BYTES);
    if (size === 0) return filePhrases.emptyFile(name);
    if (bytes.includes(0)) throw new Refusal(filePhrases.notText(name, formatSize(size)));
    const text = bytes.toString('utf8', characterStart(bytes, 0), characterStart(bytes, PAGE_BYTES));
    const command = `/ws read ${name.includes(' ') ? `"${name}"` : name}`;
    return joinPhrases([showCode(text, call), showPage(page, Math.ceil(size / PAGE_BYTES), command, call)]);
  },
});

/** A character that straddles two pages belongs to the first. */
function characterStart(bytes: Buffer, from: number): number {
  let index = from;
  while (index < from + CONTINUATION_BYTES && ((bytes[index] ?? 0) & 0xc0) === 0x80) index += 1;
  return index;
}

/** Says how to get the next page, when there is more than one. `command` is what to type before its number. */
export function showPage(page: number, pages: number, command: string, { via }: Call): Phrase | undefined {
  if (page > pages) throw new Refusal(filePhrases.noSuchPage(pages));
  if (pages === 1) return undefined;
  if (page === pages) return filePhrases.lastPage(pages);
  return filePhrases.morePages(page, pages, via === 'tool' ? `page=${page + 1}` : `${command} ${page + 1}`);
}
