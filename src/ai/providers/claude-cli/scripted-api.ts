import { Hono } from 'hono';
import { type Loopback, serveOnLoopback } from './loopback.ts';

export type ToolCall = readonly [name: string, input: object];

export interface ScriptedApi extends Loopback {
  /** Each request's body: all that a real model would have seen. */
  readonly requests: readonly string[];
}

/** Stands in for the Messages API, so that `doctor` costs nothing. It makes each step's calls, then says "done". */
export async function startScriptedApi(steps: readonly (readonly ToolCall[])[]): Promise<ScriptedApi> {
  const requests: string[] = [];
  const app = new Hono().post('/v1/messages', async (c) => {
    const step = requests.push(await c.req.text());
    const stream = reply(step, steps[step - 1] ?? []).map(
      (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    );
    return c.body(stream.join(''), 200, { 'content-type': 'text/event-stream' });
  });
  return { ...(await serveOnLoopback(app)), requests };
}

function reply(step: number, calls: readonly ToolCall[]): { type: string; [field: string]: unknown }[] {
  const uses = calls.map(([name, input], index) => ({
    start: { type: 'tool_use', id: `toolu_${step}_${index}`, name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  }));
  const words = { start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: 'done' } };
  const usage = { input_tokens: 100, output_tokens: 1 };
  const message = { id: `msg_${step}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  const stop_reason = uses.length > 0 ? 'tool_use' : 'end_turn';
  return [
    { type: 'message_start', message },
    ...(uses.length > 0 ? uses : [words]).flatMap(({ start, delta }, index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 10 } },
    { type: 'message_stop' },
  ];
}
