import { existsSync, linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { requireProgram, tempDir } from '../support/basics.ts';
import { DONE, hasTerminal, installEgg, packProject, run, startServer } from '../support/wings.ts';
import { writeFiles } from './stand-in.ts';

/** Like Wings: live files, less those that the list names in git's syntax, without symlinks, modes or empty folders. */
async function restoreFromPanelBackup(server) {
  const [git, restored] = [tempDir(), tempDir()];
  await run('git', ['init', '--quiet', '--bare', git]);
  const list = ['--git-dir', git, '--work-tree', server, 'ls-files', '-z', '--others', '--exclude-from=.pteroignore'];
  const { stdout } = await run('git', list, { cwd: server, maxBuffer: 2 ** 26 });
  const links = (await run('find', ['.', '-type', 'l', '-printf', '%P\\0'], { cwd: server })).stdout.split('\0');
  for (const path of stdout.split('\0').filter((path) => !links.includes(path))) {
    const [from, to] = [join(server, path), join(restored, path)];
    mkdirSync(dirname(to), { recursive: true });
    // The dependencies are many, and never change.
    if (path.startsWith('app/node_modules/')) linkSync(from, to);
    else writeFileSync(to, readFileSync(from));
  }
  return restored;
}

test('a server restored from a panel backup of a running bot starts, with its data and snapshots', async (context) => {
  requireProgram(context, hasTerminal, "util-linux's script");
  const { server } = await installEgg({ env: { APP_SOURCE: await packProject() } });
  expect(readFileSync(join(server, '.pelicanignore'), 'utf8')).toBe(readFileSync(join(server, '.pteroignore'), 'utf8'));
  writeFiles(server, { '.env': 'BOT_LANGUAGE=en\n', '.env.new': 'PORT=', 'persona.yaml.broken': 'name: [' });
  const ask = (bot, line, answer) => {
    const from = bot.lines.length;
    bot.type(line);
    return bot.waitFor(answer, { from });
  };
  const first = await startServer(server);
  await first.waitFor(DONE);
  await ask(first, 'chat /ws new kas', /│.*kas/);
  await ask(first, 'backup', 'Snapshot saved');
  await ask(first, String.raw`chat /ws write a.js\nconsole.log(6 * 7)`, /│.*a\.js/);

  const restored = await restoreFromPanelBackup(server);
  const leftOut = ['.env.new', 'scratch', 'data/bot.lock', 'data/haikaru.db-shm'];
  expect(leftOut.filter((path) => existsSync(join(restored, path)))).toEqual([]);
  const second = await startServer(restored);
  await second.waitFor(DONE);
  await ask(second, 'chat /ws run a.js', /│.*42/);
  await ask(second, 'restore 1 confirm', 'The snapshot is restored');
  second.type('stop');
  expect(await second.exited).toBe(0);
});
