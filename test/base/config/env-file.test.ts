import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEnvFile, spell, updateEnvFile } from '../../../src/base/config/env-file.ts';

test('whatever value is written is read back, and disturbs no other', () => {
  const value = fc
    .string({ unit: fc.constantFrom(...'a #"\'“”‘’=$\\\n\u2028'), maxLength: 8 })
    .map((text) => text.trim());
  fc.assert(
    fc.property(value, fc.constantFrom('', 'A=1 # note\nA=1\n', 'export a="x" # note\n', 'A=\n'), (text, file) => {
      fc.pre(spell(text) !== undefined);
      const saved = updateEnvFile(`${file}B=2`, new Map([['A', text]]));
      expect(parseEnvFile(saved)).toEqual(text ? { A: text, B: '2' } : { B: '2' });
      expect(saved.includes('# note')).toBe(file.includes('# note'));
    }),
    { seed: 8, numRuns: 1000 },
  );
});
