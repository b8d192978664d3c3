import { expect, test, vi } from 'vitest';
import { startLinkedProcess } from '../../support/linked-process.ts';

test('stop lets a short turn finish, tells of one that hangs, and does not wait for doctor', async () => {
  const { wa, gateway, running } = await startLinkedProcess();
  const bot = running();
  const never = () => new Promise(() => undefined);
  gateway.script(never, () => bot.waitFor('Shutting down').then(() => 'just in time'), never);
  for (const [index, name] of ['Ani', 'Budi'].entries()) {
    await wa.say(wa.addPerson({ name }), undefined, 'halo');
    await vi.waitUntil(() => gateway.requests.length > index, 20_000);
  }
  await bot.ask('doctor', /doctor is still working \(\d+ s\)/);

  bot.child.stdin.write('stop\n');
  expect(await bot.exited).toBe(0);
  // The process prints this when it reaches its own deadline of nine seconds.
  expect(bot.output()).not.toContain('could not be closed in time');
  const said = () => wa.sent.flatMap(({ text }) => text || []);
  await vi.waitFor(() => expect(said()).toEqual(['just in time', expect.stringContaining('I was restarted')]), 20_000);
});
