import type { ChatCompletionMessageParam, ChatCompletionTool } from 'openai/resources/chat/completions';
import type { Image } from '../../../actions/action.ts';
import type { Settings } from '../../../config/settings.ts';
import { Refusal } from '../../../errors.ts';
import { agentPhrases } from '../../../i18n/agent.ts';
import type { Backend } from '../../backend.ts';
import { estimateTokens } from '../../tokens.ts';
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
        ...prompt.messages.map(({ role, text, images }) =>
          images?.length ? withImages(text, images) : { role, content: text },
        ),
      ];
      for (let step = 1; ; step++) {
        meter.check();
        const reply = await complete(settings, { messages, ...(tools.length > 0 && { tools }) }, signal);
        meter.record(
          reply.tokens ??
            estimateTokens(JSON.stringify([prompt.system, prompt.messages.map(({ text }) => text), reply.replay])),
        );
        if (reply.calls.length === 0) return reply.text;
        if (step === settings.AI_MAX_STEPS) throw new Refusal(agentPhrases.outOfSteps);
        messages.push({ ...reply.replay, role: 'assistant' });
        const images: Image[] = [];
        for (const [index, { id, name, input }] of reply.calls.entries()) {
          const refusal =
            index >= MAX_CALLS_PER_STEP ? TOO_MANY_CALLS : input === undefined ? BROKEN_ARGUMENTS : undefined;
          const result = refusal ? { text: refusal, images: [] } : await toolbox.call(name, input);
          messages.push({ role: 'tool', tool_call_id: id, content: result.text });
          images.push(...result.images);
        }
        if (images.length > 0)
          messages.push(withImages('<context>The photos that your tool calls opened.</context>', images));
      }
    },
  };
}

function withImages(text: string, images: readonly Image[]): ChatCompletionMessageParam {
  const parts = images.map(({ mime, bytes }) => ({
    type: 'image_url' as const,
    image_url: { url: `data:${mime};base64,${bytes.toString('base64')}` },
  }));
  return { role: 'user', content: [{ type: 'text', text }, ...parts] };
}
