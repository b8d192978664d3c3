import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startBot } from '../../support/bot.ts';

/** A running bot with one group workspace, and ways to command it and to read its files. */
export async function setUp(values, options) {
  const bot = await startBot(values, options);
  const ws = (rest, from = 'ani') => bot.say(from, `/ws ${rest}`, { group: 'kelas', admin: true });
  const [, id] = /id: (\w+)/.exec(await ws('new demo group'));
  const root = join(bot.home.workspaces, id);
  const contents = () =>
    Object.fromEntries(
      readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .map((path) => [path.slice(root.length + 1), readFileSync(path, 'utf8')]),
    );
  return { ...bot, ws, id, root, contents };
}
