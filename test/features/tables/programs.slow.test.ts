import { expect, test } from 'vitest';
import { PROGRAMS, REPLY, withAttachedFund } from './programs-setup.ts';

test.for(['partial', 'basic'])('programs have their tables and their clock in the %s tier', async (tier) => {
  const { run } = await withAttachedFund({ SANDBOX_MAX_TIER: tier, RUN_TIMEOUT_SECONDS: '100' });
  for (const path of ['a.ts', 'a.py']) expect(await run('Ani', path, PROGRAMS[path]), path).toMatch(REPLY);
});

test('a long table is listed whole, and a program that never stops asking is cut off', async () => {
  const { run } = await withAttachedFund({ RUN_TIMEOUT_SECONDS: '100' });
  const code = `const kas = require('haikaru').table('kas');
(async () => {
  for (let n = 0; n < 100; n++) kas.add({ catatan: 'é'.repeat(900) });
  console.log('rows', (await kas.list()).length);
  await kas.add({ catatan: 'x'.repeat(1e6) }).catch((error) => console.log(error.message));
  for (let n = 0; n < 2000; n++) await kas.add(null).catch((error) => /^Use/.test(error.message) || Promise.reject(error));
})().catch((error) => console.log(error.message)).then(() => kas.list()).catch((error) => console.log(error.message));`;
  expect(await run('Ani', 'a.js', code)).toMatch(
    /rows 101\n.*64 KB.*2000 times.*no more requests.*added #2 .* #21 and 80 more$/s,
  );
});
