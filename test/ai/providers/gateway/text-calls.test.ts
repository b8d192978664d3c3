import { expect, test } from 'vitest';
import { readTextCalls, withTextCalls } from '../../../../src/ai/providers/gateway/text-calls.ts';
import { Refusal } from '../../../../src/base/errors.ts';
import { stripReasoning } from '../../../../src/chat/wording/reasoning.ts';
import { startBot } from '../../../support/bot.ts';
import { toolResults } from '../../../support/gateway.ts';
import { ownGateway } from './setup.ts';

const tools = [
  {
    name: 'save',
    description: '',
    parameters: { properties: { text: { type: 'string' }, count: { type: 'number' } } },
  },
];
const read = (text, offered = tools) => readTextCalls(stripReasoning(text), offered);
const ARGS = '{"text": "12", "count": 3}';
const CALL = `{"name": "save", "arguments": ${ARGS}}`;
const FORMS = [
  `<think>hmm</think>Sebentar.\n<tool_call>\n${CALL}\n</tool_call>`,
  '<tool_call>\n<function=save>\n<parameter=text>\n12\n</parameter>\n<parameter=count>\n3\n</parameter>\n</function>\n</tool_call>',
  '<tool_call>save\n<arg_key>text</arg_key><arg_value>12</arg_value><arg_key>count</arg_key><arg_value>3</arg_value></tool_call>',
  '<｜DSML｜tool_calls>\n<｜DSML｜invoke name="save">\n<｜DSML｜parameter name="text" string="true">12</｜DSML｜parameter>\n<｜DSML｜parameter name="count" string="false">3</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜tool_calls>',
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>save\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>save<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜>`,
  `[TOOL_CALLS] [${CALL}]`,
  `[TOOL_CALLS]save[ARGS]${ARGS}`,
  `<|python_tag|>{"name": "save", "parameters": ${ARGS}}<|eom_id|>`,
  `<function=save>${ARGS}</function>`,
  `<|channel|>analysis<|message|>hmm<|end|><|start|>assistant<|channel|>commentary to=functions.save <|constrain|>json<|message|>${ARGS}<|call|>`,
  `analysisWe save.assistantcommentary to=functions.save json${ARGS}`,
  '<|tool_call>call:save{text:<|"|>12<|"|>,count:3}<tool_call|>',
  `<|tool_calls_section_begin|><|tool_call_begin|>functions.save:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|><|tool_calls_section_end|>`,
  CALL,
  `\`\`\`json\n${CALL}\n\`\`\``,
];

test.each(FORMS)('%j is a call, and unclear when cut off or not offered', (text) => {
  expect(read(text).calls).toMatchObject([{ name: 'save', input: { text: '12', count: 3 } }]);
  expect(read(text.slice(0, text.indexOf('count')))).toBe('unclear');
  expect(read(text, [])).toBe('unclear');
});

test('arguments arrive whole, whatever they hold', () => {
  const input = { text: 'a } </think> ``` <tool_call>{' };
  const json = JSON.stringify({ name: 'save', arguments: input });
  expect(read(`<tool_call>${json}</tool_call>`.repeat(2)).calls).toMatchObject([{ input }, { input }]);
  expect(read(json).calls).toMatchObject([{ input }]);
});

test.each([
  [`Bentuknya:\n\`\`\`json\n${CALL}\n\`\`\``, undefined],
  [`Tulis \`<tool_call>${CALL}</tool_call>\``, undefined],
  ['{"name": "Budi", "age": 3}', undefined],
  ['```json\n{"name": "weather", "arguments": {}}\n```', undefined],
  [`<think><tool_call>${CALL}</tool_call></think>Tidak jadi.`, undefined],
  [`Qwen menulis <tool_call>${CALL}</tool_call> untuk itu.`, 'unclear'],
  [`Contohnya:\n<tool_call>${CALL}</tool_call>`, 'unclear'],
  ['[save(text="a")]', 'unclear'],
])('%j is not run', (text, outcome) => expect(read(text)).toBe(outcome));

test('an unclear call is asked for twice more, with the reason', async () => {
  const task = {
    toolbox: { tools: () => tools },
    prompt: () => ({ system: '', messages: [{ role: 'user', text: 'hi' }] }),
  };
  const asked = [];
  const complete = async ({ prompt }) => {
    asked.push(prompt(1).messages[0].text);
    return { text: '<tool_call>{"na', calls: [], state: {} };
  };
  await expect(withTextCalls(task, complete)).rejects.toThrow(Refusal);
  expect(asked).toEqual(['hi', expect.stringContaining('not run'), asked[1]]);
});

test('a member gets the work of written calls, and never their text', async () => {
  const written = (input) => `<tool_call>${JSON.stringify({ name: 'workspace', arguments: input })}</tool_call>`;
  const write = written({ action: 'write', path: 'a.txt', content: 'meow' });
  const gateway = await ownGateway();
  const { say } = await startBot(gateway.env);
  gateway.script(
    written({ action: 'new', name: 'demo' }),
    write.slice(0, -20),
    write,
    written({ action: 'read', path: 'a.txt' }),
    'Done.',
  );
  expect(await say('ani', 'make it')).toBe('Done.');
  expect(toolResults(gateway.requests.at(-1))).toHaveLength(3);
  expect(toolResults(gateway.requests.at(-1)).at(-1)).toContain('meow');
});
