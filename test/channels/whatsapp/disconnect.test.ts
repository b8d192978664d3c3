import { expect, test } from 'vitest';
import { reactTo } from '../../../src/channels/whatsapp/disconnect.ts';

const react = (facts) => reactTo({ linked: true, failures: 0, unusedOffers: 0, jitter: 1, ...facts });

test.each([
  [401, { kind: 'reconnect', delayMs: 0, retireLogin: true }],
  [403, { kind: 'stop', retireLogin: false }],
  [405, { kind: 'reconnect', delayMs: 5000, retireLogin: false }],
  [408, { kind: 'reconnect', delayMs: 1000, retireLogin: false }],
  [411, { kind: 'stop', retireLogin: true }],
  [428, { kind: 'reconnect', delayMs: 1000, retireLogin: false }],
  [440, { kind: 'stop', retireLogin: false }],
  [500, { kind: 'reconnect', delayMs: 1000, retireLogin: false }],
  [503, { kind: 'reconnect', delayMs: 5000, retireLogin: false }],
  [515, { kind: 'reconnect', delayMs: 0, retireLogin: false }],
  [undefined, { kind: 'reconnect', delayMs: 1000, retireLogin: false }],
])('code %s', (code, reaction) => {
  expect(react({ code })).toMatchObject(reaction);
});

test('the wait doubles up to a minute, and jitter takes off up to half', () => {
  const waits = [0, 1, 2, 6, 5000].map((failures) => react({ code: 428, failures }).delayMs);
  expect(waits).toEqual([1000, 2000, 4000, 60_000, 60_000]);
  expect(react({ code: 428, failures: 2, jitter: 0 }).delayMs).toBe(2000);
});

test('neither a repeated restart nor a refused pairing becomes a tight loop', () => {
  expect(react({ code: 515, failures: 1 }).delayMs).toBe(2000);
  expect(react({ code: 401, linked: false })).toMatchObject({ delayMs: 1000, retireLogin: false });
});

test('pairing ends after three unused rounds, but not for a network that is down', () => {
  expect(react({ code: 408, linked: false, unusedOffers: 2 })).toMatchObject({ kind: 'reconnect', delayMs: 0 });
  expect(react({ code: 408, linked: false, unusedOffers: 3 }).kind).toBe('stop');
  expect(react({ code: 408, linked: false, failures: 50 }).kind).toBe('reconnect');
});
