import { isUtf8 } from 'node:buffer';
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { parsePath, safePath, showPath } from '../../../base/fence/path.ts';
import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import { formatSize } from '../../../base/size.ts';
import { showCode } from '../../../chat/actions/action.ts';
import type { Slot } from '../../../chat/types.ts';
import { MEGABYTE } from '../limits.ts';
import { editPhrases, editUsages } from '../phrases/edit.ts';
import { filePhrases, usages } from '../phrases/workspace.ts';
import { type Replacement, replaceText } from '../replace-text.ts';
import { FIELDS, filled, PATH } from './fields.ts';
import { allAs, splitFile, splitWords } from './typed.ts';
import { type Context, defineVerb, report } from './verb.ts';

export const write = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: usages.write,
  input: v.object({ path: PATH, content: v.unwrap(FIELDS.content) }),
  whenMissing: (field, via) => field === 'content' && via === 'command' && filePhrases.contentGoesBelow,

  parse(rest) {
    const { heading, content } = splitFile(rest);
    const words = splitWords(heading);
    // A name may hold spaces, but what follows its extension is code that belongs below.
    if (words.slice(0, -1).some((word) => /\.\w+$/.test(word))) throw new Refusal(filePhrases.contentGoesBelow);
    return { path: words.join(' '), content };
  },

  async run({ path, content }, { call, workspaces }, { id }) {
    const bytes = Buffer.from(content);
    await workspaces.change(id, call.turn, (editor) => editor.write(path, bytes));
    return filePhrases.written(showPath(path), formatSize(bytes.length));
  },
});

const misses: Slot<{ count: number }> = () => ({ count: 0 });

const MISSES_BEFORE_REWRITE = 2;

export const edit = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: editUsages.edit,
  input: v.pipe(
    v.object(FIELDS),
    // Models that have just used `write` often put the new text in `content`.
    v.transform((fields): object => ({ ...fields, new: fields.new ?? fields.content })),
    v.object({ path: PATH, old: filled(v.unwrap(FIELDS.old)), new: v.unwrap(FIELDS.new) }),
  ),
  whenMissing: (field, via) => field !== 'path' && (via === 'tool' ? editPhrases.needsBoth : editPhrases.howToType),

  parse(rest) {
    const { heading, content = '' } = splitFile(rest);
    const [old, replacement, ...more] = content.split(/\n===(?:\n|$)/);
    if (replacement === undefined || more.length > 0) throw new Refusal(editPhrases.howToType);
    return { path: splitWords(heading).join(' '), old, new: replacement };
  },

  run({ path, old, new: replacement }, context, { id }) {
    const { call, workspaces } = context;
    const name = showPath(path);
    return workspaces.change(id, call.turn, async (editor) => {
      const { bytes, size } = workspaces.files(id).read(path, 0, MEGABYTE);
      if (size > MEGABYTE || !isUtf8(bytes)) throw new Refusal(editPhrases.notEditable(name));
      const result = replaceText(bytes.toString(), old, replacement);
      if (result.kind !== 'done') throw new Refusal(explainMiss(result, name, context));
      await editor.write(path, Buffer.from(result.text));
      return editPhrases.edited(name);
    });
  },
});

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
    await workspaces.change(id, call.turn, (editor) => editor.remove(path), { frees: true });
    return report(call, `rm ${id}`, editPhrases.removed(showPath(path)));
  },
});
