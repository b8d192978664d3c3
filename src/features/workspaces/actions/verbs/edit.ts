import { isUtf8 } from 'node:buffer';
import { Refusal } from '../../../../base/errors.ts';
import { showPath } from '../../../../base/fence/path.ts';
import { joinPhrases, type Phrase } from '../../../../base/phrase.ts';
import type { Slot } from '../../../../chat/types.ts';
import { MEGABYTE } from '../../limits.ts';
import { editPhrases, editUsages } from '../../phrases/edit.ts';
import { type Replacement, replaceText } from '../../replace-text.ts';
import { showCode } from '../show.ts';
import { splitFile, splitWords } from '../typed.ts';
import { type Context, requiredPath, type Verb } from '../verb.ts';

const misses: Slot<{ count: number }> = () => ({ count: 0 });

const MISSES_BEFORE_REWRITE = 2;

export const edit: Verb = {
  needs: 'use',
  usage: editUsages.edit,

  parse(rest) {
    const { heading, content = '' } = splitFile(rest);
    const [old, replacement, ...more] = content.split(/\n===(?:\n|$)/);
    if (replacement === undefined || more.length > 0) throw new Refusal(editPhrases.howToType);
    return { path: splitWords(heading).join(' '), old, new: replacement };
  },

  run(fields, context, { id }) {
    const { call, workspaces } = context;
    const path = requiredPath(fields, editUsages.edit);
    const name = showPath(path);
    // Models that have just used `write` often put the new text in `content`.
    const { old, new: replacement = fields.content } = fields;
    if (!old || replacement === undefined)
      throw new Refusal(call.via === 'tool' ? editPhrases.needsBoth : editPhrases.howToType);

    return workspaces.change(id, call.turn, async (editor) => {
      const { bytes, size } = workspaces.files(id).read(path, 0, MEGABYTE);
      if (size > MEGABYTE || !isUtf8(bytes)) throw new Refusal(editPhrases.notEditable(name));
      const result = replaceText(bytes.toString(), old, replacement);
      if (result.kind !== 'done') throw new Refusal(explainMiss(result, name, context));
      await editor.write(path, Buffer.from(result.text));
      return editPhrases.edited(name);
    });
  },
};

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
