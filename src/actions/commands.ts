import type { Commands } from '../chat/dispatcher.ts';
import { parseCommand } from '../chat/route.ts';
import type { Action } from './action.ts';
import type { Gate } from './gate.ts';

/** The actions as slash commands. */
export function createCommands(actions: readonly Action[], gate: Gate): Commands {
  const byName = new Map(
    actions.flatMap((action) => action.command?.names.map((name) => [name, action] as const) ?? []),
  );
  return {
    find(text) {
      const line = parseCommand(text, (name) => byName.has(name));
      const action = line && byName.get(line.name);
      const command = action?.command;
      if (!line || !action || !command) return undefined;
      return {
        immediate: command.immediate === true,
        whileMuted: command.whileMuted === true,
        async respond(turn) {
          const answer = await gate.perform(action, command.parse(line.rest), turn, 'command');
          return { text: answer[turn.language], byModel: false };
        },
      };
    },
  };
}
