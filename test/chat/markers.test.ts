import { expect, test } from 'vitest';
import { asQuoted } from '../../src/chat/markers.ts';

test.for([
  ['[location: Kota Tua · Jakarta · -6.13520, 106.81330]', '📍 Kota Tua'],
  ['[forwarded] [event: Bukber · starts Friday, 5 March 2027 at 17:30]', '↪ 📅 Bukber'],
  ['[live location] otw [5 menit]', '📍 otw [5 menit]'],
  ['[info] besok libur', '[info] besok libur'],
])('%s is quoted as %s', ([stored, shown]) => expect(asQuoted(stored)).toBe(shown));
