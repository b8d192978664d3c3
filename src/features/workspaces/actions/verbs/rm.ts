import { Refusal } from '../../../../base/errors.ts';
import { showPath } from '../../../../base/fence/path.ts';
import { editPhrases, editUsages } from '../../phrases/edit.ts';
import { splitWords } from '../typed.ts';
import { report, requiredPath, type Verb } from '../verb.ts';

export const rm: Verb = {
  needs: 'use',
  usage: editUsages.rm,
  parse: (rest) => ({ path: splitWords(rest).join(' ') }),

  async run(fields, { call, workspaces }, { id }) {
    const path = requiredPath(fields, editUsages.rm);
    if (path.length === 0) throw new Refusal(editPhrases.notEverything);
    await workspaces.change(id, call.turn, (editor) => editor.remove(path), { frees: true });
    return report(call, `rm ${id}`, editPhrases.removed(showPath(path)));
  },
};
