import type * as v from 'valibot';
import type { Turn } from '../chat/types.ts';
import { Refusal } from '../errors.ts';
import { actionPhrases } from '../i18n/actions.ts';
import type { Log } from '../log.ts';
import type { Action } from './action.ts';
import type { Gate } from './gate.ts';

export interface ToolDeclaration {
  readonly name: string;
  readonly description: string;
  readonly input: v.GenericSchema;
}

/** The actions as the model's tools, bound to one turn and so to one actor. */
export interface Toolbox {
  readonly tools: readonly ToolDeclaration[];
  /** What the tools want the model to know as the turn begins. */
  readonly briefs: readonly string[];
  /** A failure comes back as text that the model can act on. Rejects only when the turn is aborted. */
  call(name: string, input: unknown): Promise<string>;
}

export type OpenToolbox = (turn: Turn) => Promise<Toolbox>;

export function createToolboxes(actions: readonly Action[], gate: Gate, log: Log): OpenToolbox {
  const tools = actions.flatMap(({ name, input, tool }) =>
    tool ? [{ name, input, description: tool.description }] : [],
  );
  return async (turn) => ({
    tools,
    briefs: (await Promise.all(actions.map((action) => action.tool?.brief?.(turn)))).filter(
      (brief) => brief !== undefined,
    ),
    async call(name, input) {
      const action = actions.find((candidate) => candidate.tool && candidate.name === name);
      if (!action) return `Error: there is no such tool. The tools are: ${tools.map((tool) => tool.name).join(', ')}.`;
      try {
        return (await gate.perform(action, withoutNulls(input), turn, 'tool')).en;
      } catch (error) {
        turn.signal.throwIfAborted();
        if (error instanceof Refusal) return `Error: ${error.phrase.en}`;
        log.error(actionPhrases.toolFailed(name), error);
        return 'Error: the tool failed on the server. Tell the person, and do not repeat the call.';
      }
    },
  });
}

/** Many models send null for an argument that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}
