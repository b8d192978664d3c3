import { extname } from 'node:path';
import { Refusal } from '../../../errors.ts';
import { joinPhrases, type Phrase } from '../../../i18n/phrase.ts';
import { runPhrases, usages } from '../../../i18n/workspace.ts';
import type { RunResult, Runtime } from '../../../sandbox/types.ts';
import { showPath } from '../../../workspace/fence/path.ts';
import type { Call } from '../../action.ts';
import { showCode } from '../show.ts';
import { splitWords } from '../typed.ts';
import { requiredPath, type Verb } from '../verb.ts';

const RUNTIMES: ReadonlyMap<string, Runtime> = new Map([
  ['.js', 'node'],
  ['.mjs', 'node'],
  ['.cjs', 'node'],
]);

const SHOWN_CHARACTERS = { command: 3000, tool: 8000 };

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
    const result = await workspaces.lend(id, signal, (root) => {
      // Refuses a program that is missing or is not a plain file.
      workspaces.files(id).read(path, 0, 0);
      return sandbox.run({ runtime, root, entry, args, stdin, requester: actor.person.id, signal });
    });
    return joinPhrases([
      showEnding(result, settings.RUN_TIMEOUT_SECONDS),
      showOutput(result.output, call),
      result.output.includes('ERR_ACCESS_DENIED') && runPhrases.confined,
    ]);
  },
};

function showEnding({ ending, durationMs }: RunResult, timeoutSeconds: number): Phrase {
  switch (ending.kind) {
    case 'exit':
      return ending.code === 0 ? runPhrases.finished((durationMs / 1000).toFixed(1)) : runPhrases.failed(ending.code);
    case 'signal':
      return runPhrases.killed(ending.signal);
    case 'timeout':
      return runPhrases.timedOut(timeoutSeconds);
    case 'output':
      return runPhrases.tooMuchOutput;
    case 'cancelled':
      return runPhrases.cancelled;
  }
}

/** Of long output it keeps both ends, since the error comes last. */
function showOutput(output: string, call: Call): Phrase {
  if (output.trim() === '') return runPhrases.noOutput;
  const characters = [...output];
  const limit = SHOWN_CHARACTERS[call.via];
  if (characters.length <= limit) return showCode(output, call);
  return joinPhrases([
    showCode(characters.slice(0, limit / 2).join(''), call),
    runPhrases.omitted(characters.length - limit),
    showCode(characters.slice(-limit / 2).join(''), call),
  ]);
}
