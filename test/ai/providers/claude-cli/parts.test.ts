import { expect, onTestFinished, test, vi } from 'vitest';
import { openMcp } from '../../../../src/ai/providers/claude-cli/mcp.ts';
import { RunQueue } from '../../../../src/sandbox/queue.ts';

test("a turn's tools open to its own token, and only until it ends", async () => {
  const call = vi.fn(async () => ({ text: 'ran', images: [] }));
  const [mine, other] = await Promise.all([openMcp({ tools: () => [], call }), openMcp({ tools: () => [], call })]);
  onTestFinished(other.close);
  const post = (authorization, body = '{"id":1,"method":"tools/call","params":{"name":"x"}}') =>
    fetch(mine.url, { method: 'POST', headers: { authorization }, body });
  expect((await post('')).status).toBe(401);
  expect((await post(other.authorization)).status).toBe(401);
  expect((await post(mine.authorization, '{')).status).toBe(400);
  expect(call).not.toHaveBeenCalled();
  expect(await (await post(mine.authorization)).text()).toContain('ran');
  mine.close();
  await expect(post(mine.authorization)).rejects.toThrow();
});

test('R8: a resident counts against the memory, yet its own runs always get through', async () => {
  const queue = new RunQueue(() => ({ slots: 2, memoryMb: 256 }));
  const ticket = (memoryMb) => ({ requester: 1, memoryMb, signal: new AbortController().signal });
  async function mostAtOnce(...sizes) {
    let [now, most] = [0, 0];
    async function work() {
      most = Math.max(most, ++now);
      await new Promise(setImmediate);
      now--;
    }
    await Promise.all(sizes.map((size) => queue.add(ticket(size), work)));
    return most;
  }
  const beside = (...sizes) => queue.add({ ...ticket(128), resident: true }, () => mostAtOnce(...sizes));
  expect(await mostAtOnce(128, 128)).toBe(2);
  expect(await beside(128, 128)).toBe(1);
  expect(await beside(64, 64)).toBe(2);
  expect(await beside(999)).toBe(1);
});
