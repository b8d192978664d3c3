import { expect, test } from 'vitest';
import { holdsKnownNumber } from '../../../src/features/browsing/request-limits.ts';

test('a known number is found in any spelling, and other digits pass', () => {
  const holds = (text) => holdsKnownNumber(text, (digits) => digits === '6281234567890');
  for (const text of ['0812-3456-7890', '+62 812 3456 7890', '9x0812a34567890y1']) expect(holds(text)).toBe(true);
  expect(holds('/read/2026/08/12/081500126/judul')).toBe(false);
});
