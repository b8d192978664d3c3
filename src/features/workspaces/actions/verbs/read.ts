import { Refusal } from '../../../../base/errors.ts';
import { showPath } from '../../../../base/fence/path.ts';
import { joinPhrases } from '../../../../base/phrase.ts';
import { formatSize } from '../../../../base/size.ts';
import { filePhrases, usages } from '../../phrases/workspace.ts';
import { showCode, showPage } from '../show.ts';
import { splitWords } from '../typed.ts';
import { requiredPath, type Verb } from '../verb.ts';

const PAGE_BYTES = 8000;
/** A UTF-8 character has at most this many bytes after its first. */
const CONTINUATION_BYTES = 3;

export const read: Verb = {
  needs: 'use',
  usage: usages.read,

  parse(rest) {
    const words = splitWords(rest);
    const page = words.length > 1 && /^\d{1,9}$/.test(words.at(-1) ?? '') ? Number(words.pop()) : 1;
    return { path: words.join(' '), page };
  },

  run(fields, { call, workspaces }, { id }) {
    const path = requiredPath(fields, usages.read);
    const name = showPath(path);
    const page = fields.page || 1;
    const { bytes, size } = workspaces.files(id).read(path, (page - 1) * PAGE_BYTES, PAGE_BYTES + CONTINUATION_BYTES);
    if (size === 0) return filePhrases.emptyFile(name);
    if (bytes.includes(0)) throw new Refusal(filePhrases.notText(name, formatSize(size)));
    const text = bytes.toString('utf8', characterStart(bytes, 0), characterStart(bytes, PAGE_BYTES));
    const command = `/ws read ${name.includes(' ') ? `"${name}"` : name}`;
    return joinPhrases([showCode(text, call), showPage(page, Math.ceil(size / PAGE_BYTES), command, call)]);
  },
};

/** A character that straddles two pages belongs to the first. */
function characterStart(bytes: Buffer, from: number): number {
  let index = from;
  while (index < from + CONTINUATION_BYTES && ((bytes[index] ?? 0) & 0xc0) === 0x80) index += 1;
  return index;
}
