// Starts the bot in an empty home, only to read its actions.

import { writeFileSync } from 'node:fs';
import { startBot } from '../../src/app/bot.ts';
import { TOPICS } from '../../src/app/settings.ts';
import { Configuration } from '../../src/base/config/configuration.ts';
import { prepareHome } from '../../src/base/config/home.ts';
import { createLog } from '../../src/base/log.ts';
import { inTempDir } from '../bench/measure.ts';
import { renderCommands } from './render.ts';

await inTempDir(async (dir) => {
  // Port 0 takes any free one.
  const home = prepareHome(dir);
  const configuration = new Configuration(TOPICS, home.envFile, { WA_ENABLED: 'false' });
  const settings = Object.assign(configuration.settings, { PORT: 0 });
  const bot = await startBot({
    home,
    configuration,
    log: createLog(settings, console.log),
    onPairing: () => undefined,
  });
  writeFileSync(new URL('../../docs/commands.md', import.meta.url), renderCommands(bot.actions));
  await bot.stop();
});
