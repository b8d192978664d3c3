import { Refusal } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import { forModel } from '../base/phrase.ts';
import type { Action } from '../chat/actions/action.ts';
import type { Gate } from '../chat/actions/gate.ts';
import { actionPhrases } from '../chat/phrases/actions.ts';
import type { Turn } from '../chat/types.ts';
import { photoPhrases } from '../features/media/phrases/photos.ts';
import type { Image, OpenToolbox, ToolDeclaration } from './toolbox.ts';

/** Each stays in memory, and in every later request of the turn. */
const MAX_IMAGES_PER_TURN = 6;

export function createToolboxes(actions: readonly Action[], gate: Gate, log: Log): OpenToolbox {
  const offered = (): ToolDeclaration[] =>
    actions.flatMap(({ name, input, tool, missingSettings }) =>
      tool && !missingSettings?.().length
        ? [{ name, input, description: tool.description, outward: tool.outward }]
        : [],
    );

  async function perform(turn: Turn, name: string, input: unknown, show: (image: Image) => void): Promise<string> {
    const action = actions.find((candidate) => candidate.tool && candidate.name === name);
    if (!action)
      return `Error: there is no such tool. The tools are: ${offered()
        .map((tool) => tool.name)
        .join(', ')}.`;
    try {
      return forModel(await gate.perform(action, withoutNulls(input), turn, 'tool', show));
    } catch (error) {
      turn.signal.throwIfAborted();
      if (error instanceof Refusal) return `Error: ${forModel(error.phrase)}`;
      log.error(actionPhrases.toolFailed(name), error);
      return 'Error: the tool failed on the server. Tell the person, and do not repeat the call.';
    }
  }

  return async (turn) => {
    let shown = 0;
    const briefs = await Promise.all(actions.map((action) => action.tool?.brief?.(turn)));
    return {
      tools: offered(),
      briefs: briefs.filter((brief) => brief !== undefined),
      async call(name, input) {
        const images: Image[] = [];
        const show = (image: Image): void => {
          if (++shown > MAX_IMAGES_PER_TURN) throw new Refusal(photoPhrases.enough(MAX_IMAGES_PER_TURN));
          images.push(image);
        };
        return { text: await perform(turn, name, input, show), images };
      },
    };
  };
}

/** Many models send null for an argument that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}
