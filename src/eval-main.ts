// `npm run eval`: the console's `eval` in a process of its own, whether or not the bot runs.
import { once } from 'node:events';
import { createBackend } from './agent/backends/choose.ts';
import { PUBLIC_INTERNET } from './browsing/network.ts';
import { Configuration } from './config/configuration.ts';
import { prepareHome } from './config/home.ts';
import { reportFailedStart } from './console/failed-start.ts';
import { Terminal } from './console/terminal.ts';
import { OperatorError } from './errors.ts';
import { evaluate, planEval } from './eval/evaluate.ts';
import { evalPhrases } from './i18n/eval.ts';
import type { Phrase } from './i18n/phrase.ts';
import { createLog } from './log.ts';
import { createSandbox } from './sandbox/sandbox.ts';

async function run(terminal: Terminal, typed: string): Promise<boolean> {
  const home = prepareHome(process.cwd());
  const { settings } = new Configuration(home.envFile, process.env);
  const say = (phrase: Phrase): void => terminal.say(phrase, settings);
  const log = createLog(settings, (line) => terminal.line(line));
  const parts = { home, settings, sandbox: createSandbox({ settings, home }), network: PUBLIC_INTERNET };
  try {
    const plan = planEval(typed, createBackend({ ...parts, log }).missingSettings());
    say(plan.quote);
    if (process.stdin.isTTY) {
      say(evalPhrases.pressEnter);
      await once(process.stdin, 'data');
      process.stdin.destroy();
    }
    return await evaluate(plan, parts, say);
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    say(error.phrase);
    return false;
  } finally {
    await parts.sandbox.close();
  }
}

// The output may go to `head`.
process.stdout.on('error', () => undefined);
const terminal = new Terminal((text) => process.stdout.write(text));
const passed = await run(terminal, process.argv.slice(3).join(' ')).catch((error: unknown) =>
  reportFailedStart(terminal, error),
);
process.exitCode = passed ? 0 : 1;
