import { Refusal } from '../../../../base/errors.ts';
import { chooseManager } from '../../packages/choose.ts';
import { MANAGERS } from '../../packages/types.ts';
import { installUsage, packagePhrases } from '../../phrases/packages.ts';
import { commandPhrases } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import type { Verb } from '../verb.ts';

export const install: Verb = {
  needs: 'use',
  usage: installUsage,

  parse(rest) {
    const words = splitWords(rest)
      .map((word) => word.replace(/,$/, ''))
      .filter(Boolean);
    const manager = MANAGERS.find((name) => name === words[0]?.toLowerCase());
    return { manager, packages: manager ? words.slice(1) : words };
  },

  async run({ manager: named, packages: specs = [] }, { call, workspaces, packages }, { id }) {
    if (specs.length === 0) throw new Refusal(commandPhrases.writeItAs(installUsage.syntax));
    const paths = named ? [] : (await workspaces.files(id).survey()).files.map(({ path }) => path);
    const manager = named ?? chooseManager(specs, paths);
    const installed = await packages.install({ workspaceId: id, manager, specs, turn: call.turn });
    return packagePhrases.installed(manager, installed.join(', '));
  },
};
