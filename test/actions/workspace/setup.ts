import * as v from 'valibot';
import { createWorkspaceAction } from '../../../src/actions/workspace/action.ts';
import { setUpWorkspaces } from '../../workspace/setup.ts';

/** The action over real workspaces, with the channel's roles and the sandbox's results in the test's hands. */
export function setUpAction({ reachable = true, output = 'ran' } = {}) {
  const parts = setUpWorkspaces();
  const roles = new Map();
  const [runs, audited, announced] = [[], [], []];
  const action = createWorkspaceAction({
    ...parts,
    roleOf: async (person, group) => roles.get(`${person.id} ${group.id}`) ?? 'outsider',
    siteLink: (id) => ({ url: `http://sites.test/site/${id}/`, reachable }),
    packages: { install: async ({ specs }) => specs },
    sandbox: {
      async run(request) {
        runs.push(request);
        return { ending: { kind: 'exit', code: 0 }, output, durationMs: 100 };
      },
    },
  });

  function newTurn(actor) {
    const turn = parts.newTurn({ actor, announce: (line) => announced.push(line.en) });
    async function perform(via, raw) {
      const input = v.parse(action.input, raw);
      const call = { turn, via, audit: (detail) => audited.push(detail) };
      return (await action.run(input, call, await action.authorize(input, call))).en;
    }
    return {
      brief: () => action.tool.brief(turn),
      command: async (text) => perform('command', action.command.parse(text)),
      tool: (input) => perform('tool', input),
    };
  }

  /** Without a chat they speak in private. */
  function speaker(person = parts.newPerson(), chat = parts.newChat('private', person), role = 'member') {
    const actor = { person, chat, isOwner: true };
    const setRole = (next) => roles.set(`${person.id} ${chat.id}`, next);
    setRole(role);
    return {
      actor,
      setRole,
      turn: () => newTurn(actor),
      command: (text) => newTurn(actor).command(text),
      tool: (input) => newTurn(actor).tool(input),
    };
  }
  return { ...parts, speaker, runs, audited, announced };
}

export const idIn = (reply) => /id: (\w+)/.exec(reply)[1];
