import { Refusal } from '../../../../base/errors.ts';
import { choicePhrases, commandPhrases, usages } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import type { Verb } from '../verb.ts';

export const use: Verb = {
  needs: 'use',
  usage: usages.use,

  parse(rest) {
    const name = splitWords(rest).join(' ');
    if (!name) throw new Refusal(commandPhrases.lacks('name', usages.use.syntax));
    return { name };
  },

  run(_fields, { call, selection }, workspace) {
    selection.choose(call.turn, workspace);
    return choicePhrases.chosen(workspace);
  },
};
