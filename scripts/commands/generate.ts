// Starts the bot in an empty home, only to read its actions.
import { writeFileSync } from 'node:fs';
import { startBot } from '../../src/bot.ts';
import { prepareHome } from '../../src/config/home.ts';
import { parseSettings } from '../../src/config/load.ts';
import { createLog } from '../../src/log.ts';
import { inTempDir } from '../bench/measure.ts';
import { renderCommands } from './render.ts';

await inTempDir(async (dir) => {
  // Port 0 takes any free one.
  const settings = { ...parseSettings({ WA_ENABLED: 'false' }), PORT: 0 };
  const bot = await startBot({
    home: prepareHome(dir),
    settings,
    log: createLog(settings, console.log),
    onPairing: () => undefined,
  });
  writeFileSync(new URL('../../docs/commands.md', import.meta.url), renderCommands(bot.actions));
  await bot.stop();
});
