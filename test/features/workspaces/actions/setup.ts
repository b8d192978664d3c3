import { Gate } from '../../../../src/chat/actions/gate.ts';
import { AuditLog } from '../../../../src/chat/audit.ts';
import { MemberNames } from '../../../../src/chat/member-names.ts';
import { People } from '../../../../src/chat/people.ts';
import { Rules } from '../../../../src/chat/rules.ts';
import { Sites } from '../../../../src/features/sites/sites.ts';
import { createWorkspaceAction } from '../../../../src/features/workspaces/actions/action.ts';
import { setUpWorkspaces } from '../setup.ts';

/** The action behind the real gate, over real workspaces, with the channel's roles and the sandbox's results in the test's hands. */
export function setUpAction({ reachable = true, output = 'ran', attachments } = {}) {
  const parts = setUpWorkspaces();
  const roles = new Map();
  const [runs, installs, audited, announced, sent] = [[], [], [], [], []];
  const people = new People(parts.db);
  const auditLog = new AuditLog(parts.db);
  const gate = new Gate({
    record(actor, outcome, act) {
      auditLog.record(actor, outcome, act);
      if (outcome === 'done') audited.push(act.detail.en);
    },
  });
  const action = createWorkspaceAction({
    ...parts,
    people,
    memberNames: new MemberNames(parts.db, people),
    rules: new Rules(parts.db, parts.settings),
    attachments,
    sites: new Sites(() => 'en'),
    roleOf: async (person, group) => roles.get(`${person.id} ${group.id}`) ?? 'outsider',
    siteLink: (id) => ({ url: `http://sites.test/site/${id}/`, reachable }),
    packages: {
      async install({ specs }) {
        installs.push(specs);
        return specs;
      },
    },
    sandbox: {
      async run(request) {
        runs.push(request);
        return { ending: { kind: 'exit', code: 0 }, output, durationMs: 100 };
      },
    },
  });

  /** `message` adds to the request, such as its `mentions`. */
  function newTurn(actor, message) {
    const turn = parts.newTurn({
      actor,
      announce(line) {
        const phrase = typeof line === 'function' ? line() : line;
        if (phrase) announced.push(phrase.en);
      },
      sendFile: async (file) => void sent.push(file),
    });
    Object.assign(turn.request, { mentions: [] }, message);
    const perform = async (via, input) => (await gate.perform(action, input, turn, via)).en;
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
      turn: (message) => newTurn(actor, message),
      command: (text) => newTurn(actor).command(text),
      tool: (input) => newTurn(actor).tool(input),
    };
  }
  return { ...parts, people, speaker, runs, installs, audited, announced, sent };
}

export const idIn = (reply) => /id: (\w+)/.exec(reply)[1];
