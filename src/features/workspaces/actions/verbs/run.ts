import { extname } from 'node:path';
import { Refusal } from '../../../../base/errors.ts';
import { showPath } from '../../../../base/fence/path.ts';
import type { Runtime } from '../../../../sandbox/types.ts';
import { runPhrases } from '../../phrases/run.ts';
import { usages } from '../../phrases/workspace.ts';
import { showRun } from '../show-run.ts';
import { splitWords } from '../typed.ts';
import { requiredPath, type Verb } from '../verb.ts';

const RUNTIMES: ReadonlyMap<string, Runtime> = new Map([
  ['.js', 'node'],
  ['.mjs', 'node'],
  ['.cjs', 'node'],
  ['.ts', 'node'],
  ['.mts', 'node'],
  ['.cts', 'node'],
  ['.py', 'python'],
]);

export const run: Verb = {
  needs: 'use',
  usage: usages.run,

  parse(rest) {
    const [path, ...args] = splitWords(rest);
    return { path, args };
  },

  async run(fields, { call, workspaces, sandbox, settings }, { id }) {
    const path = requiredPath(fields, usages.run);
    const entry = showPath(path);
    const runtime = RUNTIMES.get(extname(entry).toLowerCase());
    if (!runtime) throw new Refusal(runPhrases.notRunnable(entry, [...RUNTIMES.keys()].join(' ')));
    const { args = [], stdin } = fields;
    if (args.some((arg) => arg.includes('\0'))) throw new Refusal(runPhrases.badArgument);

    const { actor, signal } = call.turn;
    const result = await workspaces.change(id, call.turn, (editor) => {
      // Refuses a program that is missing or is not a plain file.
      workspaces.files(id).read(path, 0, 0);
      return editor.lend((runFolder) =>
        sandbox.run({
          ...runFolder,
          runtime,
          byOwner: actor.isOwner,
          entry,
          args,
          stdin,
          requester: actor.person.id,
          signal,
        }),
      );
    });
    return showRun(result, settings, call);
  },
};
