import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spawnBot } from '../../support/process.ts';

test('a second process says why it exits and changes nothing; after SIGKILL the home is free', async () => {
  const first = await spawnBot();
  await first.ready();
  const { dir } = first;
  const persona = join(dir, 'persona.yaml');
  rmSync(persona);

  const second = await spawnBot({}, { dir });
  expect(await second.exited).toBe(1);
  expect(second.output()).toContain(`Another AI-Haikaru is already running in ${dir}`);
  expect(existsSync(persona)).toBe(false);

  first.child.kill('SIGKILL');
  await first.exited;
  await (await spawnBot({}, { dir })).ready();
  expect(existsSync(persona)).toBe(true);
});
