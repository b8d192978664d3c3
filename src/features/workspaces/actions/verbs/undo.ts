import { Refusal } from '../../../../base/errors.ts';
import { versionPhrases, versionUsages } from '../../phrases/versions.ts';
import { commandPhrases } from '../../phrases/workspace.ts';
import type { Verb } from '../verb.ts';
import { restore } from './restore.ts';

export const undo: Verb = {
  needs: 'use',
  usage: versionUsages.undo,
  reachesDeleted: true,

  parse(rest) {
    const typed = rest.trim();
    if (!/^\d{0,4}$/.test(typed)) throw new Refusal(commandPhrases.writeItAs(versionUsages.undo.syntax));
    return typed ? { entry: Number(typed) } : {};
  },

  async run(fields, context, workspace) {
    // What happened last to a deleted workspace is its deletion.
    if (workspace.deletedAt !== null) return restore.run(fields, context, workspace);
    // Models send 0 for a number that they mean to leave out.
    return versionPhrases.undone(
      await context.workspaces.undo(workspace.id, context.call.turn, fields.entry || undefined),
    );
  },
};
