import PQueue from 'p-queue';
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { parsePath, showPath } from '../../../base/fence/path.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import type { RoleLookup, Turn } from '../../../chat/types.ts';
import { Access, Selection } from '../access.ts';
import { versionPhrases } from '../phrases/versions.ts';
import { accessPhrases, commandPhrases } from '../phrases/workspace.ts';
import type { Workspace } from '../store.ts';
import { Writers } from '../writers.ts';
import { briefOn } from './brief.ts';
import { FIELDS } from './fields.ts';
import { checkAfterChange } from './site-check.ts';
import { inputOf, type Parts } from './verb.ts';
import { VERB_NAMES, VERBS, type VerbName } from './verbs.ts';

const INPUT = v.object({ action: v.picklist(VERB_NAMES), ...FIELDS });
type Input = v.InferOutput<typeof INPUT>;

const DESCRIPTION = `Write files, run programs and publish sites; for shared lists use table. \
new or use picks the current workspace; the other actions work on it. \
write replaces a whole file, so keep files small; edit replaces one passage. \
run takes Node.js (.js .ts) or Python (.py): no network, no subprocess, no files outside the workspace, clock in UTC. \
install adds packages. import saves a file from the chat; send and zip post files to it. \
publish, only when a site is wanted, serves the workspace (or public/, or the folder in path) live from index.html \
and returns the link. localStorage is per visitor; to share data (sign-ups, scores), first make and attach a table.`;

/** These change nothing, so they wait for no other turn. */
const LOOKING: readonly VerbName[] = ['use', 'info', 'files', 'read', 'history', 'send', 'zip'];
const PARALLEL_TRANSFERS = 2;
const USAGE = Object.values(VERBS).map((verb) => verb.usage);

/** `/ws` and the `workspace` tool. The grant is the workspace to act on, for the verbs that need one. */
export function createWorkspaceAction({
  roleOf,
  ...parts
}: Parts & { readonly roleOf: RoleLookup }): Action<Input, Workspace | undefined> {
  const { store } = parts.workspaces;
  const access = new Access(store, roleOf);
  const selection = new Selection(store);
  const writers = new Writers();
  const transfers = new PQueue({ concurrency: PARALLEL_TRANSFERS });

  /** Names only what `Access` lets this person use in this chat (rules A2 and A5). */
  async function brief(turn: Turn): Promise<string> {
    const currentId = selection.current(turn)?.id;
    return briefOn(await access.usable(turn.actor), currentId, turn, parts);
  }

  /** Keeps two members' turns from overwriting each other's work. False after a wait for the other to end. */
  async function takeTurns({ action, path, content }: Input, turn: Turn, { id }: Workspace): Promise<boolean> {
    if (!LOOKING.includes(action) && !(await writers.claim(id, turn))) return false;
    const replaces = (action === 'write' || action === 'run') && content !== undefined;
    if (!path || !(replaces || action === 'read')) return true;
    const file = parsePath(path);
    if (replaces && parts.workspaces.files(id).kindOf(file) === 'file') writers.requireSeen(id, turn, showPath(file));
    writers.noteSeen(id, turn, showPath(file));
    return true;
  }

  const action: Action<Input, Workspace | undefined> = {
    name: 'workspace',
    input: INPUT,
    command: { names: ['ws', 'workspace'], topic: 'make', about: commandPhrases.about, usage: USAGE, parse },
    tool: { staysInside: true, description: DESCRIPTION, brief },
    verb: (input) => input.action,

    async authorize(input, call) {
      const { turn, via } = call;
      const verb = VERBS[input.action];
      if (verb.needs === 'nothing') {
        if (verb.forAdmins?.(input)) await access.requireAdmin(turn.actor);
        return undefined;
      }
      // A model that names a workspace beside any verb means that one, and must not be given another in silence.
      const name = input.name?.trim();
      // The model also reads what other members wrote, so only a typed `/ws use` brings a personal one into a group.
      const opens = via === 'command' && input.action === 'use';
      const workspace = name
        ? await access.find(turn.actor, name, { opens, deleted: input.action === 'restore' })
        : selection.current(turn);
      if (!workspace) throw new Refusal(accessPhrases.noCurrent);
      const deleted = workspace.deletedAt !== null;
      await access.require(turn.actor, workspace, deleted && verb.reachesDeleted ? 'manage' : verb.needs);
      if (deleted && !verb.reachesDeleted) throw new Refusal(versionPhrases.isDeleted(workspace.name));
      const isShared = via === 'tool' && workspace.groupId !== null;
      // Rights may have changed during a wait.
      return isShared && !(await takeTurns(input, turn, workspace)) ? action.authorize(input, call) : workspace;
    },

    async run(input, call, workspace) {
      const verb = VERBS[input.action];
      const context = { ...parts, call, access, selection, transfers };
      if (verb.needs === 'nothing') return verb.run(inputOf(verb, input, call.via), context);
      if (!workspace) throw new Error(`The verb ${input.action} was run without a grant.`);
      store.touch(workspace.id, call.turn.actor.chat.id);
      const audit = (detail: string): void => call.audit(detail, workspace.name);
      const answer = await verb.run(
        inputOf(verb, input, call.via),
        { ...context, call: { ...call, audit } },
        workspace,
      );
      return joinPhrases([answer, verb.changesFiles && (await checkAfterChange(context, workspace.id))]);
    },
  };
  return action;
}

function parse(text: string): Input {
  const [heading = '', word = ''] = /^\s*(\S*)/.exec(text) ?? [];
  const action = VERB_NAMES.find((name) => name === word.toLowerCase());
  if (!action) {
    const lines = USAGE.map(({ syntax, about }) => joinPhrases([syntax, about], ' — '));
    throw new Refusal(joinPhrases([commandPhrases.pickVerb, ...lines]));
  }
  const verb = VERBS[action];
  const rest = text.slice(heading.length);
  // `/ws unpublish other` must not act on the current workspace as if nothing had been added.
  if (!verb.parse && rest.trim()) throw new Refusal(commandPhrases.writeItAs(verb.usage.syntax));
  return { action, ...verb.parse?.(rest) };
}
