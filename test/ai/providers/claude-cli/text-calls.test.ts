import { expect, test, vi } from 'vitest';
import { withoutTextCalls } from '../../../../src/ai/providers/gateway/text-calls.ts';
import { Refusal } from '../../../../src/base/errors.ts';

const task = {
  toolbox: {
    tools: () => [
      { name: 'remind', description: '', parameters: { type: 'object', properties: { text: { type: 'string' } } } },
    ],
  },
  prompt: () => ({ system: '', messages: [{ role: 'user', text: 'ingatkan' }] }),
};
const CALL = '{"name":"remind","arguments":{"text":"rapat"}}';

test.each([CALL, `Siap!\n${CALL.replace('remind', 'mcp__remind')}`])('%j is asked for again', async (text) => {
  const run = vi.fn().mockResolvedValueOnce({ text, acted: false }).mockResolvedValue({ text: 'Beres', acted: true });
  expect(await withoutTextCalls(task, 'mcp__', run)).toBe('Beres');
  expect(run.mock.calls[1][0].prompt(1).messages[0].text).toContain('It was not run');
});

test.each([
  [true, 1],
  [false, 3],
])('a written call is never the answer (tools have acted: %s)', async (acted, runs) => {
  const run = vi.fn().mockResolvedValue({ text: CALL, acted });
  await expect(withoutTextCalls(task, 'mcp__', run)).rejects.toThrow(Refusal);
  expect(run).toHaveBeenCalledTimes(runs);
});
