import { randomUUID } from 'node:crypto';
import type { Settings } from '../../../config/settings.ts';
import { Refusal } from '../../../errors.ts';
import { agentPhrases } from '../../../i18n/agent.ts';
import { gatewayPhrases } from '../../../i18n/gateway.ts';
import type { Log } from '../../../log.ts';
import type { Backend } from '../../backend.ts';
import { toolSchema } from '../../tool-schema.ts';
import type { Image, Toolbox } from '../../toolbox.ts';
import { type Call, Failover } from './failover.ts';
import type { ToolCall } from './reply.ts';
import type { DoneCall, Step } from './transcript.ts';

const MAX_CALLS_PER_STEP = 16;
/** Of the turn's time. The rest is for the answer that was waited for. */
const WAITING_SHARE = 0.75;
const BROKEN_ARGUMENTS =
  'Error: the arguments were not valid JSON, perhaps because they were too long. Try again with less content in one call.';
const TOO_MANY_CALLS = `Error: not done. Make at most ${MAX_CALLS_PER_STEP} calls at a time.`;

/** The agent loop over OpenAI-compatible gateways. Failing over happens within one step, so it repeats no tool call. */
export function createGatewayBackend(settings: Settings, log: Log): Backend {
  const failover = new Failover(settings, log);
  const session = randomUUID();
  if (!settings.AI_FALLBACK_BASE_URL && (settings.AI_FALLBACK_MODEL || settings.AI_FALLBACK_API_KEY))
    log.warn(gatewayPhrases.fallbackWithoutAddress);
  return {
    missingSettings: () => (['AI_BASE_URL', 'AI_MODEL'] as const).filter((name) => !settings[name]?.length),

    async answer(task) {
      const tools = task.toolbox.tools.map(({ name, description, input }) => ({
        name,
        description,
        parameters: toolSchema(input),
      }));
      const steps: Step[] = [];
      const waitUntil = Date.now() + settings.AI_TURN_SECONDS * 1000 * WAITING_SHARE;
      const call: Call = { ...task, tools, steps, session, waitUntil, fits: new Map() };
      for (;;) {
        const reply = await failover.complete(call);
        if (reply.calls.length === 0) return reply.text;
        if (steps.length + 1 >= settings.AI_MAX_STEPS) throw new Refusal(agentPhrases.outOfSteps);
        steps.push({ ...reply, ...(await perform(reply.calls, task.toolbox)) });
      }
    },
  };
}

async function perform(wanted: readonly ToolCall[], toolbox: Toolbox): Promise<Pick<Step, 'calls' | 'images'>> {
  const calls: DoneCall[] = [];
  const images: Image[] = [];
  for (const [index, call] of wanted.entries()) {
    const refusal =
      index >= MAX_CALLS_PER_STEP ? TOO_MANY_CALLS : call.input === undefined ? BROKEN_ARGUMENTS : undefined;
    const result = refusal ? { text: refusal, images: [] } : await toolbox.call(call.name, call.input);
    calls.push({ ...call, result: result.text });
    images.push(...result.images);
  }
  return { calls, images };
}
