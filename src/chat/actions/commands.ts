import type { Commands, FoundCommand } from '../dispatcher.ts';
import { chatPhrases } from '../phrases/chat.ts';
import { parseCommand } from '../route.ts';
import type { Action } from './action.ts';
import type { Gate } from './gate.ts';
import { nearMiss } from './near-miss.ts';

/** The actions as slash commands. */
export function createCommands(actions: readonly Action[], gate: Gate): Commands {
  const names = (): string[] => actions.flatMap(({ command }) => command?.names ?? []);

  function suggest(typed: string): FoundCommand | undefined {
    const meant = nearMiss(typed, names());
    if (!meant) return undefined;
    return {
      immediate: false,
      whileMuted: false,
      respond: async (turn) => ({ text: chatPhrases.didYouMean(meant)[turn.language], byModel: false }),
    };
  }

  return {
    find(text) {
      const line = parseCommand(text);
      if (!line) return undefined;
      const action = actions.find(({ command }) => command?.names.includes(line.name));
      const command = action?.command;
      if (!action || !command) return suggest(line.name);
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
