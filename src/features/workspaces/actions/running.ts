import { extname } from 'node:path';
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { showPath } from '../../../base/fence/path.ts';
import type { Runtime } from '../../../sandbox/types.ts';
import { chooseManager } from '../packages/packages.ts';
import { MANAGERS } from '../packages/types.ts';
import { installUsage, packagePhrases } from '../phrases/packages.ts';
import { runPhrases } from '../phrases/run.ts';
import { commandPhrases, usages } from '../phrases/workspace.ts';
import { FIELDS, PATH } from './fields.ts';
import { showRun } from './show-run.ts';
import { splitWords } from './typed.ts';
import { defineVerb } from './verb.ts';

const RUNTIMES: ReadonlyMap<string, Runtime> = new Map([
  ['.js', 'node'],
  ['.mjs', 'node'],
  ['.cjs', 'node'],
  ['.ts', 'node'],
  ['.mts', 'node'],
  ['.cts', 'node'],
  ['.py', 'python'],
]);

export const run = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: usages.run,
  input: v.object({ path: PATH, args: FIELDS.args, stdin: FIELDS.stdin }),

  parse(rest) {
    const [path, ...args] = splitWords(rest);
    return { path, args };
  },

  async run({ path, args = [], stdin }, { call, workspaces, sandbox, settings }, { id }) {
    const entry = showPath(path);
    const runtime = RUNTIMES.get(extname(entry).toLowerCase());
    if (!runtime) throw new Refusal(runPhrases.notRunnable(entry, [...RUNTIMES.keys()].join(' ')));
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
});

export const install = defineVerb({
  needs: 'use',
  usage: installUsage,
  input: v.object({ manager: FIELDS.manager, packages: v.pipe(v.unwrap(FIELDS.packages), v.nonEmpty()) }),
  whenMissing: () => commandPhrases.writeItAs(installUsage.syntax),

  parse(rest) {
    const words = splitWords(rest)
      .map((word) => word.replace(/,$/, ''))
      .filter(Boolean);
    const manager = MANAGERS.find((name) => name === words[0]?.toLowerCase());
    return { manager, packages: manager ? words.slice(1) : words };
  },

  async run({ manager: named, packages: specs }, { call, workspaces, packages }, { id }) {
    const paths = named ? [] : (await workspaces.files(id).survey()).files.map(({ path }) => path);
    const manager = named ?? chooseManager(specs, paths);
    const installed = await packages.install({ workspaceId: id, manager, specs, turn: call.turn });
    return packagePhrases.installed(manager, installed.join(', '));
  },
});
