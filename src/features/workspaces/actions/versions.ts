import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import { MAX_DELETED, MAX_WORKSPACES } from '../limits.ts';
import { versionPhrases, versionUsages } from '../phrases/versions.ts';
import { choicePhrases, commandPhrases } from '../phrases/workspace.ts';
import { FIELDS } from './fields.ts';
import { allAs } from './typed.ts';
import { defineVerb, report, type Verb, type WorkspaceVerb } from './verb.ts';

export const history: Verb = {
  needs: 'use',
  usage: versionUsages.history,

  async run(_input, { call, workspaces, rules }, { id, name }) {
    const entries = await workspaces.view(id, call.turn, () => workspaces.journal.entries(id));
    if (entries.length === 0) return versionPhrases.noHistory;
    const timeZone = rules.timeZoneOf(call.turn.actor.chat);
    return joinPhrases([
      versionPhrases.heading(name),
      ...entries.map((entry, index) => versionPhrases.entry(index + 1, entry, timeZone)),
    ]);
  },
};

export const undo = defineVerb({
  needs: 'use',
  changesFiles: true,
  usage: versionUsages.undo,
  input: v.object({ entry: FIELDS.entry }),
  reachesDeleted: true,

  parse(rest) {
    const typed = rest.trim();
    if (!/^\d{0,4}$/.test(typed)) throw new Refusal(commandPhrases.writeItAs(versionUsages.undo.syntax));
    return typed ? { entry: Number(typed) } : {};
  },

  async run({ entry }, context, workspace) {
    // What happened last to a deleted workspace is its deletion.
    if (workspace.deletedAt !== null) return restore.run(undefined, context, workspace);
    // Models send 0 for a number that they mean to leave out.
    return versionPhrases.undone(await context.workspaces.undo(workspace.id, context.call.turn, entry || undefined));
  },
});

export const deleteWorkspace: Verb = {
  needs: 'manage',
  usage: versionUsages.delete,
  parse: allAs('name'),

  run(_input, { call, workspaces: { store }, settings }, workspace) {
    const days = settings.DELETED_WORKSPACE_DAYS;
    // Deleting must not be a way around the limit on workspaces.
    const deleted = store.siblingsOf(workspace).filter(({ deletedAt, kept }) => deletedAt !== null && !kept);
    if (deleted.length >= MAX_DELETED) throw new Refusal(versionPhrases.tooManyDeleted(MAX_DELETED, days));
    store.setDeleted(workspace.id, Date.now());
    const { id, name, kept } = workspace;
    return report(
      call,
      `delete ${id}`,
      kept ? versionPhrases.deletedButKept(name) : versionPhrases.deleted(name, days),
    );
  },
};

export const restore: WorkspaceVerb = {
  needs: 'manage',
  usage: versionUsages.restore,
  reachesDeleted: true,
  parse: allAs('name'),

  run(_input, { call, workspaces: { store }, selection }, workspace) {
    if (workspace.deletedAt === null) throw new Refusal(versionPhrases.notDeleted(workspace.name));
    const living = store.siblingsOf(workspace).filter(({ deletedAt }) => deletedAt === null);
    if (living.length >= MAX_WORKSPACES) throw new Refusal(choicePhrases.tooMany(MAX_WORKSPACES));
    const taken = living.some(({ name }) => name.toLowerCase() === workspace.name.toLowerCase());
    const name = taken ? `${workspace.name}-${workspace.id.slice(0, 3)}` : workspace.name;
    store.rename(workspace.id, name);
    store.setDeleted(workspace.id, null);
    selection.choose(call.turn, workspace);
    call.audit(`restore ${workspace.id}`);
    return versionPhrases.restored(name);
  },
};
