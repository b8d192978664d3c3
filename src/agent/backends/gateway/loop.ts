import type { ChatCompletionMessageParam, ChatCompletionTool } from 'openai/resources/chat/completions';
import type { Settings } from '../../../config/settings.ts';
import { Refusal } from '../../../errors.ts';
import { agentPhrases } from '../../../i18n/agent.ts';
import type { Backend } from '../../backend.ts';
import { toolSchema } from '../../tool-schema.ts';
import { complete } from './client.ts';

const MAX_CALLS_PER_STEP = 16;
const BROKEN_ARGUMENTS =
  'Error: the arguments were not valid JSON, perhaps because they were too long. Try again with less content in one call.';
const TOO_MANY_CALLS = `Error: not done. Make at most ${MAX_CALLS_PER_STEP} calls at a time.`;

/** The agent loop over an OpenAI-compatible gateway. */
export function createGatewayBackend(settings: Settings): Backend {
  return {
    missingSettings: () => (['AI_BASE_URL', 'AI_MODEL'] as const).filter((name) => !settings[name]?.length),

    async answer({ toolbox, meter, signal, ...task }) {
      const prompt = task.prompt(1);
      const tools = toolbox.tools.map(
        ({ name, description, input }): ChatCompletionTool => ({
          type: 'function',
          function: { name, description, parameters: toolSchema(input) },
        }),
      );
      const messages: ChatCompletionMessageParam[] = [
        { role: 'system', content: prompt.system },
        ...prompt.messages.map(({ role, text }) => ({ role, content: text })),
      ];
      for (let step = 1; ; step++) {
        meter.check();
        const reply = await complete(settings, { messages, tools }, signal);
        if (reply.calls.length === 0) return reply.text;
        if (step === settings.AI_MAX_STEPS) throw new Refusal(agentPhrases.outOfSteps);
        messages.push({ ...reply.replay, role: 'assistant' });
        for (const [index, { id, name, input }] of reply.calls.entries()) {
          const refusal =
            index >= MAX_CALLS_PER_STEP ? TOO_MANY_CALLS : input === undefined ? BROKEN_ARGUMENTS : undefined;
          messages.push({ role: 'tool', tool_call_id: id, content: refusal ?? (await toolbox.call(name, input)).text });
        }
      }
    },
  };
}
