import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../../scripts/stand-in.ts';
import { requireProgram } from '../../../support/basics.ts';
import { startBot } from '../../../support/bot.ts';
import { startRegistry } from '../../../support/registry.ts';

/** The whole bot with one workspace, its registry, and a second registry that it must never contact. */
export async function setUp(context, values = {}) {
  const [registry, decoy] = [await startRegistry(), await startRegistry()];
  const bot = await startBot({ ...registry.env, RUN_MEMORY_MB: '128', ...values });
  const { sandbox } = await bot.bot.status();
  requireProgram(context, values.SANDBOX_MAX_TIER || sandbox.tier === 'full', 'Landlock');
  requireProgram(context, existsSync('/usr/share/python-wheels'), 'python3-pip-whl');
  const ws = (text) => bot.say('ani', `/ws ${text}`);
  const root = join(bot.home.workspaces, /id: (\w+)/.exec(await ws('new demo'))[1]);
  const put = (files) => writeFiles(root, files);
  const tree = () => readdirSync(bot.home.workspaces, { recursive: true }).sort();
  const stored = () =>
    existsSync(bot.home.packages) ? readdirSync(bot.home.packages, { recursive: true }).sort() : [];
  return { ...bot, stored, registry, decoy, ws, root, put, tree };
}
