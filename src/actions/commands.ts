import type { Commands } from '../chat/inbox.ts';
import type { Action } from './action.ts';
import type { Gate } from './gate.ts';

/** The actions as slash commands. */
export function createCommands(actions: readonly Action[], gate: Gate): Commands {
  const byName = new Map(
    actions.flatMap((action) => action.command?.names.map((name) => [name, action] as const) ?? []),
  );
  return {
    has: (name) => byName.has(name),
    async run(turn, { name, rest }) {
      const action = byName.get(name);
      if (!action?.command) throw new Error(`No command ${name}`);
      const answer = await gate.perform(action, action.command.parse(rest), turn, 'command');
      return { text: answer[turn.language], byModel: false };
    },
  };
}
