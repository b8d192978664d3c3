import { expect, test } from 'vitest';
import { toolCalls } from '../../support/gateway.ts';
import { PROGRAMS, REPLY, withAttachedFund } from './programs-setup.ts';

const attempts = (...calls) => `const { table } = require('haikaru');
(async () => { ${calls.map((call) => `await ${call}.then((got) => console.log('got', got?.length ?? got?.id), (e) => console.log(e.message));`).join('\n')} })();`;

test("programs use an attached table, in the chat's time zone", async () => {
  const { run } = await withAttachedFund();
  for (const path of ['a.js', 'a.mjs', 'a.py']) expect(await run('Ani', path, PROGRAMS[path]), path).toMatch(REPLY);
});

test('a program has the rights of whoever runs it, as they are now', async () => {
  const { run, say } = await withAttachedFund();
  await say('Ani', '/table new rahasia isi');
  const code = attempts(
    "table('kas').list()",
    "table('kas').add({ jumlah: 5 })",
    "table('kas').remove(1)",
    "table('rahasia').list()",
    "table('kas').add([1])",
  );
  const reply = await run('Budi', 'a.js', code);
  expect(reply).toMatch(/got 1\ngot 2\n(?!got).*\nNo table named rahasia .*\nUse table\(name\)/);
  expect(reply).toMatch(/by the program: added #2$/);

  await say('Ani', '/table allow kas read keepers');
  await say('Ani', '/table allow kas add keepers');
  expect(await say('Budi', '/ws run a.js')).not.toMatch(/got|✅ kas/);
  expect(await say('Ani', '/ws run a.js')).toMatch(/got 2\ngot 3\n.*added #3; removed #1$/s);
  await say('Ani', '/table delete kas');
  expect(await say('Ani', '/ws run a.js')).toContain('No table named kas');
});

test("a group's table stays in that group, and the chat hears what the model's program changed", async () => {
  const { run, say, gateway } = await withAttachedFund();
  await say('Ani', '/ws new pribadi');
  await say('Ani', '/table attach kas');
  const inPrivate = { group: undefined };
  await say('Ani', '/ws use pribadi', inPrivate);
  const code = "require('haikaru').table('kas').remove(1).then(() => process.exit(3))";
  expect(await run('Ani', 'a.js', code, inPrivate)).toContain('No table named kas in this chat');

  gateway.script(toolCalls(['workspace', { action: 'run', path: 'a.js' }]), 'Nothing happened.');
  expect(await say('Ani', 'run it')).toMatch(/^Nothing happened\.\s+✅ kas, by the program: removed #1$/);
});
