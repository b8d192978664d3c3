import { Refusal } from '../../../../base/errors.ts';
import { showPath } from '../../../../base/fence/path.ts';
import { formatSize } from '../../../../base/size.ts';
import { commandPhrases, filePhrases, usages } from '../../phrases/workspace.ts';
import { splitFile, splitWords } from '../typed.ts';
import { requiredPath, type Verb } from '../verb.ts';

export const write: Verb = {
  needs: 'use',
  usage: usages.write,

  parse(rest) {
    const { heading, content } = splitFile(rest);
    const words = splitWords(heading);
    // A name may hold spaces, but what follows its extension is code that belongs below.
    if (words.slice(0, -1).some((word) => /\.\w+$/.test(word))) throw new Refusal(filePhrases.contentGoesBelow);
    return { path: words.join(' '), content };
  },

  async run(fields, { call, workspaces }, { id }) {
    const path = requiredPath(fields, usages.write);
    if (fields.content === undefined) {
      throw new Refusal(
        call.via === 'tool' ? commandPhrases.lacks('content', usages.write.syntax) : filePhrases.contentGoesBelow,
      );
    }
    const bytes = Buffer.from(fields.content);
    await workspaces.change(id, call.turn, (editor) => editor.write(path, bytes));
    return filePhrases.written(showPath(path), formatSize(bytes.length));
  },
};
