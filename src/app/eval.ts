// `npm run eval`: the console's `eval` in a process of its own, whether or not the bot runs.

import { once } from 'node:events';
import { createBackend } from '../ai/providers/choose.ts';
import { Configuration } from '../base/config/configuration.ts';
import { prepareHome } from '../base/config/home.ts';
import { OperatorError } from '../base/errors.ts';
import { createLog } from '../base/log.ts';
import { PUBLIC_INTERNET } from '../base/net/network.ts';
import type { Phrase } from '../base/phrase.ts';
import { openTerminal, reportFailedStart, type Terminal } from '../operator/console/terminal.ts';
import { evaluate, planEval } from '../operator/eval/evaluate.ts';
import { evalPhrases } from '../operator/eval/phrases.ts';
import { createSandbox } from '../sandbox/sandbox.ts';
import { startBot } from './bot.ts';
import { TOPICS } from './settings.ts';

async function run(terminal: Terminal, typed: string): Promise<boolean> {
  const home = prepareHome(process.cwd());
  const { settings } = new Configuration(TOPICS, home.envFile, process.env);
  const say = (phrase: Phrase): void => terminal.say(phrase, settings);
  const log = createLog(settings, (line) => terminal.line(line));
  const sandbox = createSandbox({ settings, home });
  try {
    const plan = planEval(typed, createBackend({ home, settings, log, sandbox }).missingSettings());
    say(plan.quote);
    if (process.stdin.isTTY) {
      say(evalPhrases.pressEnter);
      await once(process.stdin, 'data');
      process.stdin.destroy();
    }
    return await evaluate(plan, { home, settings, sandbox, network: PUBLIC_INTERNET, startBot }, say);
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    say(error.phrase);
    return false;
  } finally {
    await sandbox.close();
  }
}

const terminal = openTerminal();
const passed = await run(terminal, process.argv.slice(3).join(' ')).catch((error: unknown) =>
  reportFailedStart(terminal, error),
);
process.exitCode = passed ? 0 : 1;
