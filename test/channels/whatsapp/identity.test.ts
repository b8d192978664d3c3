import { expect, test } from 'vitest';
import { identify } from '../../../src/channels/whatsapp/identity.ts';

test('an account whose number has passed to another does not get it back from a stale entry', () => {
  const book = { '1@lid': '62@s.whatsapp.net', '2@lid': '62@s.whatsapp.net', '62@s.whatsapp.net': '2@lid' };
  expect(['1@lid', '2@lid'].map((lid) => identify(lid, undefined, (address) => book[address]).phone)).toEqual([
    undefined,
    '62',
  ]);
});
