import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { expect, onTestFinished, test } from 'vitest';
import { openMcp } from '../../src/ai/providers/claude-cli/mcp.ts';
import { toolSchema } from '../../src/ai/tool-schema.ts';
import { verbatim } from '../../src/base/phrase.ts';
import { startBot } from '../support/bot.ts';
import { toolCalls } from '../support/gateway.ts';

const either = (...types) => ({ anyOf: types.map((type) => ({ type })) });
const object = (properties, required?) => ({ type: 'object', properties, required });

test.for([
  [toJsonSchema(v.nullable(v.number())), either('number', 'null')],
  [{ type: ['integer', 'null'], minimum: 1 }, either('integer', 'null')],
  [toJsonSchema(v.union([v.number(), v.boolean()])), either('number', 'boolean')],
  [toJsonSchema(v.object({ n: v.nullish(v.number()) })), object({ n: { type: 'number' } })],
  [{ oneOf: [{ const: 'a' }, { const: 'b' }] }, { type: 'string', enum: ['a', 'b'] }],
  [
    toJsonSchema(v.variant('do', [v.object({ do: v.literal('a'), n: v.number() }), v.object({ do: v.literal('b') })])),
    object({ do: { type: 'string', enum: ['a', 'b'] }, n: { type: 'number' } }, ['do']),
  ],
])('%j keeps its types', ([schema, sent]) => {
  expect(toolSchema(schema)).toEqual(sent);
});

async function botWithProbe(tool, input = v.object({ text: v.string() })) {
  const { bot, say, gateway } = await startBot();
  const inputs = [];
  const run = (given) => verbatim(`Call ${inputs.push(given)}.`);
  const add = (name, more) =>
    bot.actions.push({ name, input, tool: { description: 'A probe.', ...more }, authorize() {}, run });
  add('probe', tool);
  const sent = (name) => gateway.requests.map(({ tools }) => tools.find((one) => one.function.name === name)?.function);
  return { say, gateway, inputs, add, sent };
}

test("the model sees a tool's own schema, and the gate validates with the input", async () => {
  const schema = object({ n: { type: ['number', 'null'] } }, ['n']);
  const { say, gateway, inputs, sent } = await botWithProbe({ schema }, v.object({ n: v.nullable(v.literal(1)) }));
  gateway.script(toolCalls(['probe', { n: 2 }], ['probe', { n: 1 }], ['probe', { n: null }]), 'ok');
  await say('ani', 'halo');
  expect(sent('probe')[0].parameters).toEqual(object({ n: either('number', 'null') }, ['n']));
  expect(inputs).toEqual([{ n: 1 }, { n: null }]);
});

test('a tool can appear in mid-turn', async () => {
  const { say, gateway, inputs, add, sent } = await botWithProbe({});
  add('rare', { isOffered: () => inputs.length > 0 });
  gateway.script(toolCalls(['probe', { text: 'load' }]), toolCalls(['rare', { text: 'use' }]), 'ok');
  expect(await say('ani', 'halo')).toBe('ok');
  expect(sent('rare').map(Boolean)).toEqual([false, true, true]);
  expect(inputs).toEqual([{ text: 'load' }, { text: 'use' }]);
});

test('the claude program is told when a call has changed the list', async () => {
  let tools = [];
  async function call() {
    tools = [{ name: 'rare', description: '', parameters: object({}) }];
    return { text: 'Loaded.', images: [] };
  }
  const { url, authorization, close } = await openMcp({ tools: () => tools, call });
  onTestFinished(close);
  const ask = async (method) =>
    (await fetch(url, { method: 'POST', headers: { authorization }, body: JSON.stringify({ id: 1, method }) })).text();
  expect(await ask('tools/call')).toMatch(/list_changed.*Loaded/s);
  expect(await ask('tools/list')).toContain('rare');
  expect(await ask('tools/call')).not.toContain('list_changed');
});

test.for([
  [{}, '[phone1]'],
  [{ staysInside: true }, '0812-3456-7890'],
])('D8: a tool that declares %j gets %s', async ([tool, text]) => {
  const { say, gateway, inputs } = await botWithProbe(tool);
  gateway.script(toolCalls(['probe', { text: '[phone1]' }]), 'ok');
  await say('ani', 'nomorku 0812-3456-7890');
  expect(inputs).toEqual([{ text }]);
});
