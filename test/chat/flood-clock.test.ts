import { expect, test } from 'vitest';
import { LoopGuard, RateLimit } from '../../src/chat/flood-guards.ts';

const AHEAD = 40 * 86_400_000;

test('limits that were reached while the clock was ahead end when it is set right', () => {
  const rate = new RateLimit();
  expect([rate.take(1, 1, AHEAD), rate.take(1, 1, AHEAD), rate.take(1, 1, 0)]).toEqual([0, 60, 0]);
  const loops = new LoopGuard();
  while (loops.asked('ani', true, AHEAD) === 'answer') loops.answered('ani', AHEAD);
  expect([loops.asked('ani', true, AHEAD), loops.asked('ani', true, 0)]).toEqual(['paused', 'answer']);
});
