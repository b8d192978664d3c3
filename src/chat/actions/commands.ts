import type { Commands, FoundCommand } from '../dispatcher.ts';
import { chatPhrases } from '../phrases/chat.ts';
import { parseCommand } from '../route.ts';
import type { Action } from './action.ts';
import type { Gate } from './gate.ts';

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
          const answer = await gate.perform(action, command.parse ? command.parse(line.rest) : {}, turn, 'command');
          return { text: answer[turn.language], byModel: false };
        },
      };
    },
  };
}

/** Shorter names are one slip away from too many ordinary words. */
const SHORTEST = 4;

/** The name that differs from `typed` by one missing, extra, wrong or swapped letter. */
function nearMiss(typed: string, names: Iterable<string>): string | undefined {
  return [...names].find((name) => name.length >= SHORTEST && isOneSlip(typed, name));
}

function isOneSlip(typed: string, name: string): boolean {
  let same = 0;
  while (same < name.length && typed[same] === name[same]) same += 1;
  // With another first letter it is more likely another word.
  if (same === 0) return false;
  const [a, b] = [typed.slice(same), name.slice(same)];
  const swapped = a.charAt(1) + a.charAt(0) + a.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || swapped === b;
}
