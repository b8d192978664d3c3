import { type Bot, startBot } from './bot.ts';
import { Configuration } from './config/configuration.ts';
import { prepareHome } from './config/home.ts';
import { setupAdvice } from './console/advice.ts';
import { openConsole } from './console/console.ts';
import { reportFailedStart } from './console/failed-start.ts';
import { showPairing } from './console/pairing.ts';
import { Terminal } from './console/terminal.ts';
import { consolePhrases } from './i18n/console.ts';
import { lifecyclePhrases } from './i18n/lifecycle.ts';
import { createLog } from './log.ts';
import { readVersion } from './version.ts';

/** Some panels kill the container ten seconds after asking it to stop. */
const STOP_DEADLINE_MS = 9_000;

async function main(terminal: Terminal): Promise<void> {
  const home = prepareHome(process.cwd());
  const configuration = new Configuration(home.envFile, process.env);
  const { settings } = configuration;
  const log = createLog(settings, (line) => terminal.line(line));
  const starting = startBot({
    home,
    configuration,
    log,
    onPairing: (offer) => showPairing(terminal, settings.BOT_LANGUAGE, offer),
  });
  const stop = stopper(starting);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
  const bot = await starting;

  // Baileys rejects promises that nobody holds, and a panel leaves a server off that crashes twice in a minute.
  process.on('uncaughtException', (error) => log.error(lifecyclePhrases.unexpected, error));
  for (const advice of setupAdvice(settings, configuration.file(), bot.missingAiSettings())) log.warn(advice);
  // Not through the log, whose level could hide the line that the panel waits for.
  terminal.line(lifecyclePhrases.ready(readVersion(), settings.PORT)[settings.BOT_LANGUAGE]);
  openConsole(process.stdin, { bot, terminal, stop });
  bot.whatsapp?.start();
  // The first look at the status starts the sandbox's self-test, which so cannot delay the ready line.
  const { sandbox } = await bot.status();
  log[sandbox.tier === 'full' ? 'info' : 'warn'](consolePhrases.sandboxState(sandbox));
}

/** Stops the bot once, however often it is asked. */
function stopper(starting: Promise<Bot>): () => void {
  let stopping = false;
  return async () => {
    if (stopping) return;
    stopping = true;
    const bot = await starting;
    const giveUp = (cause?: unknown): never => {
      bot.log.warn(lifecyclePhrases.stoppedUncleanly, cause);
      process.exit(0);
    };
    bot.log.info(lifecyclePhrases.stopping);
    setTimeout(giveUp, STOP_DEADLINE_MS);
    await bot.stop().catch(giveUp);
    process.exit(0);
  };
}

// Without a listener, SIGUSR1 opens Node's inspector, and with it control of the bot.
process.on('SIGUSR1', () => undefined);
// Nobody may be reading the output any more.
process.stdout.on('error', () => undefined);
const terminal = new Terminal((text) => process.stdout.write(text));
await main(terminal).catch((error: unknown) => {
  reportFailedStart(terminal, error);
  process.exit(1);
});
