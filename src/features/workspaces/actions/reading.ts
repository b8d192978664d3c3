import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../../base/fence/limits.ts';
import { showPath } from '../../../base/fence/path.ts';
import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import { formatSize } from '../../../base/size.ts';
import { type Call, showCode } from '../../../chat/actions/action.ts';
import { isPackagePath } from '../limits.ts';
import { type Page, pagesOf } from '../lines.ts';
import { installedIn } from '../packages/lists.ts';
import { npm } from '../packages/npm.ts';
import { pip } from '../packages/pip.ts';
import { specOf } from '../packages/types.ts';
import { editPhrases } from '../phrases/edit.ts';
import { packagePhrases } from '../phrases/packages.ts';
import { linePhrases } from '../phrases/reading.ts';
import { commandPhrases, filePhrases, storagePhrases, usages } from '../phrases/workspace.ts';
import { FIELDS, PAGE, PATH } from './fields.ts';
import { isPicture, lookAt } from './pictures.ts';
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
    const installed = [npm, pip].flatMap((manager) => installedIn(workspaces.files(id), manager));
    const lines = own
      .toSorted((a, b) => (a.path < b.path ? -1 : 1))
      .slice((page - 1) * PAGE_FILES, page * PAGE_FILES)
      .map(({ path, size }) => `${path} (${formatSize(size)})`);
    return joinPhrases([
      filePhrases.summary(name, own.length, formatSize(survey.bytes), settings.WORKSPACE_QUOTA_MB),
      lines.length > 0 && showCode(lines.join('\n'), call),
      installed.length > 0
        ? packagePhrases.listed(installed.map(specOf).join(', '))
        : packaged.length > 0 &&
          editPhrases.packages(packaged.length, formatSize(packaged.reduce((sum, { size }) => sum + size, 0))),
      showPage(page, Math.ceil(own.length / PAGE_FILES) || 1, '/ws files', call),
      survey.overgrown && storagePhrases.tooManyFiles(MAX_ENTRIES, MAX_DEPTH),
    ]);
  },
});

const PAGE_BYTES = 8000;
/** `12`, `10-40`, or `10-` for all that follows. */
const RANGE = /^(\d{1,9})(?:\s*(-|–|\.\.|[:,])\s*(\d{0,9}))?$/;

/** A text file, and how its reader asks for more of it. */
interface Reading {
  readonly pages: AsyncIterable<Page>;
  readonly command: string;
  readonly call: Call;
}

export const read = defineVerb({
  needs: 'use',
  usage: usages.read,
  input: v.object({ path: PATH, page: PAGE, lines: FIELDS.lines }),

  parse(rest) {
    const words = splitWords(rest);
    const [place, , dash] = (words.length > 1 && RANGE.exec(words.at(-1) ?? '')) || [];
    if (!place) return { path: words.join(' ') };
    return { path: words.slice(0, -1).join(' '), ...(dash ? { lines: place } : { page: Number(place) }) };
  },

  run({ path, page, lines }, context, { id }) {
    const { call, workspaces } = context;
    const [name, files] = [showPath(path), workspaces.files(id)];
    const { bytes, size } = files.read(path, 0, PAGE_BYTES);
    if (size === 0) return filePhrases.emptyFile(name);
    if (call.via === 'tool' && page === 1 && !lines?.trim() && isPicture(name, bytes)) return lookAt(id, path, context);
    if (bytes.includes(0)) throw new Refusal(filePhrases.notText(name, formatSize(size)));
    const command = `/ws read ${name.includes(' ') ? `"${name}"` : name}`;
    const reading = { pages: pagesOf(files, path, PAGE_BYTES), command, call };
    return lines?.trim() ? readLines(lines.trim(), reading) : readPage(page, reading);
  },
});

async function readPage(wanted: number, { pages, command, call }: Reading): Promise<Phrase> {
  let [text, count] = ['', 0];
  for await (const { number, bytes } of pages) {
    if (number === wanted) text = bytes.toString();
    count = number;
  }
  return joinPhrases([showCode(text, call), showPage(wanted, count, command, call)]);
}

/** As many of the lines as fit on a page. */
async function readLines(range: string, { pages, command, call }: Reading): Promise<Phrase> {
  const [, from = '0', dash, to] = RANGE.exec(range) ?? [];
  const [first, last] = [Number(from), dash ? Number(to || Number.POSITIVE_INFINITY) : Number(from)];
  if (first < 1 || last < first) throw new Refusal(linePhrases.badRange);

  let [text, room, shown, total] = ['', PAGE_BYTES, 0, 0];
  let next: readonly [field: string, value: string | number] | undefined;
  for await (const page of pages) {
    total = page.lastLine;
    if (next || page.lastLine < first || page.firstLine > last) continue;
    const lines = page.bytes.toString().split(/(?<=\n)/);
    for (const [index, line] of lines.entries()) {
      const number = page.firstLine + index;
      if (next || number < first || number > last) continue;
      room -= Buffer.byteLength(line);
      if (room >= 0 || !text) [text, shown] = [text + line, number];
      // The rest of a line that is longer than a page can only be had by pages.
      else next = number === shown ? ['page', page.number] : ['lines', `${number}-${to}`];
    }
  }
  if (!text) throw new Refusal(linePhrases.noSuchLine(total));
  const more = next && (call.via === 'tool' ? next.join('=') : `${command} ${next[1]}`);
  return joinPhrases([showCode(text, call), linePhrases.shown(first, shown, total, more)]);
}

/** Says how to get the next page, when there is more than one. `command` is what to type before its number. */
export function showPage(page: number, pages: number, command: string, { via }: Call): Phrase | undefined {
  if (page > pages) throw new Refusal(filePhrases.noSuchPage(pages));
  if (pages === 1) return undefined;
  if (page === pages) return filePhrases.lastPage(pages);
  return filePhrases.morePages(page, pages, via === 'tool' ? `page=${page + 1}` : `${command} ${page + 1}`);
}
