import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { standInArchive } from '../../../scripts/stand-in.ts';
import { requireProgram, tempDir } from '../../../support/basics.ts';
import { installEgg } from '../../../support/wings.ts';

test('the egg installs the program on request, as a plain file, and the bot even when it cannot', async (context) => {
  requireProgram(context, process.env.TEST_CLAUDE, 'claude (TEST_CLAUDE)');
  const APP_SOURCE = await standInArchive('1.0.0');
  const { server } = await installEgg({ env: { APP_SOURCE } });
  const program = join(server, 'bin/claude');
  expect(existsSync(program)).toBe(false);

  const env = { APP_SOURCE, AI_BACKEND: ' Claude-CLI\r', npm_config_prefer_offline: 'true' };
  await installEgg({ server, env });
  expect(lstatSync(program).isFile()).toBe(true);
  expect(lstatSync(program).size).toBe(lstatSync(process.env.TEST_CLAUDE).size);
  expect(lstatSync(program).mode & 0o100).toBe(0o100);

  const offline = { ...env, npm_config_offline: 'true', npm_config_cache: tempDir() };
  const { output, exitCode } = await installEgg({ env: offline });
  expect(output).toMatch(/claude program could not be installed.*AI-Haikaru is installed/s);
  expect(exitCode).toBe(0);
});
