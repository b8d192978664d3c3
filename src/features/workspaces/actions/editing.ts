import { isUtf8 } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { parsePath, type SafePath, safePath, showPath } from '../../../base/fence/path.ts';
import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import { formatSize } from '../../../base/size.ts';
import { type Call, showCode } from '../../../chat/actions/action.ts';
import type { Slot } from '../../../chat/types.ts';
import { EditedText } from '../changed-lines.ts';
import type { Editor } from '../editor.ts';
import { MEGABYTE } from '../limits.ts';
import { isMadeBy } from '../made-files.ts';
import { editPhrases, editUsages } from '../phrases/edit.ts';
import { filePhrases, usages } from '../phrases/workspace.ts';
import { type Replacement, replaceText } from '../replace-text.ts';
import { FIELDS, type Fields, filled, isWithin, PATH } from './fields.ts';
import { allAs, splitFile, splitWords } from './typed.ts';
import { type Context, defineVerb, report } from './verb.ts';

/** For the verbs that are typed with a file below them. */
const TAKES_FILE = {
  input: v.object({ path: PATH, content: v.unwrap(FIELDS.content) }),
  whenMissing: (field: string, via: Call['via']) =>
    field === 'content' && via === 'command' && filePhrases.contentGoesBelow,

  parse(rest: string): Fields {
    const { heading, content } = splitFile(rest);
    const words = splitWords(heading);
    // A name may hold spaces, but what follows its extension is code that belongs below.
    if (words.slice(0, -1).some((word) => /\.\w+$/.test(word))) throw new Refusal(filePhrases.contentGoesBelow);
    return { path: words.join(' '), content };
  },
};

export const write = defineVerb({
  needs: 'use',
  changesFiles: true,
  startsWorkspace: true,
  usage: usages.write,
  ...TAKES_FILE,
  run: ({ path, content }, context, { id }) => writeFile(id, path, content, context),
});

export async function writeFile(
  id: string,
  path: SafePath,
  content: string,
  { call, workspaces }: Context,
): Promise<Phrase> {
  const bytes = Buffer.from(content);
  await workspaces.change(id, call.turn, (editor) => editor.write(path, bytes));
  return filePhrases.written(showPath(path), formatSize(bytes.length));
}

export const append = defineVerb({
  needs: 'use',
  changesFiles: true,
  startsWorkspace: true,
  usage: editUsages.append,
  ...TAKES_FILE,

  run({ path, content }, context, { id }) {
    const { call, workspaces } = context;
    return workspaces.change(id, call.turn, async (editor) => {
      const text = workspaces.files(id).kindOf(path) ? editableText(id, path, context) : '';
      const joinsLine = /[^\n]$/.test(text.slice(-1)) && /^[^\r\n]/.test(content);
      // A message cannot end in a line break, so what is typed starts a line of its own.
      const added = joinsLine && call.via === 'command' ? `\n${content}` : content;
      const bytes = Buffer.from(text + (text.includes('\r\n') ? added.replace(/\r?\n/g, '\r\n') : added));
      await editor.write(path, bytes);
      return joinPhrases([
        editPhrases.appended(showPath(path), formatSize(bytes.length)),
        joinsLine && call.via === 'tool' && editPhrases.joinedLine,
      ]);
    });
  },
});

function editableText(id: string, path: SafePath, { workspaces }: Context): string {
  const { bytes, size } = workspaces.files(id).read(path, 0, MEGABYTE);
  if (size > MEGABYTE || !isUtf8(bytes)) throw new Refusal(editPhrases.notEditable(showPath(path)));
  return bytes.toString();
}

const misses: Slot<{ count: number }> = () => ({ count: 0 });

const MISSES_BEFORE_REWRITE = 2;
const SHOWN_LINES = 40;

export const edit = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: editUsages.edit,
  input: v.pipe(
    v.object(FIELDS),
    v.transform(({ path, old, new: replacement, content, edits = [] }): unknown[] => [
      // Models that have just used `write` often put the new text in `content`.
      ...(old || edits.length === 0 ? [{ path, old, new: replacement ?? content }] : []),
      ...edits.map((one) => ({ ...one, path: one.path || path })),
    ]),
    v.array(v.object({ path: PATH, old: filled(v.string()), new: v.string() })),
  ),
  whenMissing: (field, via) => field !== 'path' && (via === 'tool' ? editPhrases.needsBoth : editPhrases.howToType),

  parse(rest) {
    const { heading, content = '' } = splitFile(rest);
    const [old, replacement, ...more] = content.split(/\n===(?:\n|$)/);
    if (replacement === undefined || more.length > 0) throw new Refusal(editPhrases.howToType);
    return { path: splitWords(heading).join(' '), old, new: replacement };
  },

  run(edits, context, { id }) {
    const { call, workspaces } = context;
    return workspaces.change(id, call.turn, async (editor) => {
      const texts = new Map<string, EditedText>();
      for (const [index, { path, old, new: replacement }] of edits.entries()) {
        const name = showPath(path);
        const edited = texts.get(name) ?? new EditedText(editableText(id, path, context));
        const result = replaceText(edited.text, old, replacement);
        if (result.kind !== 'done') {
          const which = edits.length > 1 && editPhrases.noneMade(index + 1, edits.length);
          throw new Refusal(joinPhrases([which, explainMiss(result, name, context)]));
        }
        edited.become(result.text);
        if (edited.text.length > 2 * MEGABYTE) throw new Refusal(editPhrases.notEditable(name));
        texts.set(name, edited);
        // Long files take a while, and the bot has other chats.
        await setImmediate();
      }
      await editor.writeAll(
        [...texts].map(([name, { text }]) => ({
          path: parsePath(name),
          size: Buffer.byteLength(text),
          bytes: () => Buffer.from(text),
        })),
      );
      return joinPhrases([...texts].map(([name, edited]) => showEdited(name, edited, SHOWN_LINES / texts.size, call)));
    });
  },
});

function showEdited(name: string, edited: EditedText, most: number, call: Call): Phrase {
  const lines = edited.changedLines();
  const shown = lines.length > most ? [...lines.slice(0, most), '…'] : lines;
  return joinPhrases([editPhrases.edited(name), shown.length > 0 && showCode(shown.join('\n'), call)]);
}

function explainMiss(miss: Exclude<Replacement, { kind: 'done' }>, name: string, { call }: Context): Phrase {
  const count = ++call.turn.state(misses).count;
  return joinPhrases([
    editPhrases[miss.kind](name),
    miss.kind !== 'ambiguous' &&
      miss.closest !== '' &&
      joinPhrases([editPhrases.closest, showCode(miss.closest, call)]),
    count >= MISSES_BEFORE_REWRITE && editPhrases.rewriteInstead,
  ]);
}

export const mv = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: editUsages.mv,
  input: v.object({ path: PATH, to: filled(v.unwrap(FIELDS.to)) }),

  parse(rest) {
    const [path, to, ...more] = splitWords(rest);
    if (more.length > 0) throw new Refusal(editPhrases.quoteSpaces);
    return { path, to };
  },

  run({ path: from, to: typed }, { call, workspaces }, { id }) {
    const named = parsePath(typed);
    const intoFolder = typed.endsWith('/');
    return workspaces.change(id, call.turn, async (editor) => {
      const to =
        intoFolder || workspaces.files(id).kindOf(named) === 'folder' ? safePath([...named, ...from.slice(-1)]) : named;
      await editor.move(from, to);
      return editPhrases.moved(showPath(from), showPath(to));
    });
  },
});

export const rm = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: editUsages.rm,
  input: v.object({ path: PATH }),
  parse: allAs('path'),

  async run({ path }, { call, workspaces }, { id }) {
    if (path.length === 0) throw new Refusal(editPhrases.notEverything);
    async function remove(editor: Editor): Promise<boolean> {
      const going = (await workspaces.files(id).survey()).files.filter((file) => isWithin(file.path, path));
      const isScratch = going.length > 0 && going.every((file) => isMadeBy(call.turn, id, file));
      await editor.remove(path);
      return isScratch;
    }
    const wasScratch = await workspaces.change(id, call.turn, remove, { frees: true });
    const news = editPhrases.removed(showPath(path));
    return wasScratch ? news : report(call, `rm ${id}`, news);
  },
});
