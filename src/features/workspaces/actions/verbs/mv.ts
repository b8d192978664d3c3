import { Refusal } from '../../../../base/errors.ts';
import { parsePath, safePath, showPath } from '../../../../base/fence/path.ts';
import { editPhrases, editUsages } from '../../phrases/edit.ts';
import { commandPhrases } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import { requiredPath, type Verb } from '../verb.ts';

export const mv: Verb = {
  needs: 'use',
  usage: editUsages.mv,

  parse(rest) {
    const [path, to, ...more] = splitWords(rest);
    if (more.length > 0) throw new Refusal(editPhrases.quoteSpaces);
    return { path, to };
  },

  run(fields, { call, workspaces }, { id }) {
    const from = requiredPath(fields, editUsages.mv);
    if (!fields.to) throw new Refusal(commandPhrases.lacks('to', editUsages.mv.syntax));
    const named = parsePath(fields.to);
    const intoFolder = fields.to.endsWith('/');
    return workspaces.change(id, call.turn, async (editor) => {
      const to =
        intoFolder || workspaces.files(id).kindOf(named) === 'folder' ? safePath([...named, ...from.slice(-1)]) : named;
      await editor.move(from, to);
      return editPhrases.moved(showPath(from), showPath(to));
    });
  },
};
