import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DeadlinePassed, withDeadline } from '../../src/base/deadline.ts';

const LONG_MS = 600_000;
const endless = (signal: AbortSignal) => sleep(LONG_MS, undefined, { signal });

test('a deadline, a cancellation and a failure of the work are told apart', async () => {
  const cancel = new AbortController();
  await expect(withDeadline(1, cancel.signal, endless)).rejects.toThrow(DeadlinePassed);
  await expect(withDeadline(LONG_MS, cancel.signal, () => Promise.reject(new Error('own')))).rejects.toThrow('own');
  const waiting = withDeadline(LONG_MS, cancel.signal, endless);
  cancel.abort(new Error('stopped'));
  await expect(waiting).rejects.toThrow('stopped');
});
