// `ai-haikaru doctor`: the console's checks in a process of their own, whether or not the bot runs.
import { Configuration } from '../base/config/configuration.ts';
import { prepareHome } from '../base/config/home.ts';
import { createLog } from '../base/log.ts';
import { isClaimed } from '../base/store/lock.ts';
import { reportFailedStart } from '../operator/console/failed-start.ts';
import { Terminal } from '../operator/console/terminal.ts';
import { listChecks } from '../operator/doctor/checks.ts';
import { examine } from '../operator/doctor/examine.ts';
import { createSandbox } from '../sandbox/sandbox.ts';

async function doctor(terminal: Terminal): Promise<boolean> {
  const home = prepareHome(process.cwd());
  const { settings } = new Configuration(home.envFile, process.env);
  const log = createLog(settings, (line) => terminal.line(line));
  const sandbox = createSandbox({ settings, home });
  const checks = listChecks({ home, settings, log, sandbox, running: isClaimed(home) });
  return examine(checks, (phrase) => terminal.say(phrase, settings)).finally(() => sandbox.close());
}

// The output may go to `head`.
process.stdout.on('error', () => undefined);
const terminal = new Terminal((text) => process.stdout.write(text));
const healthy = await doctor(terminal).catch((error: unknown) => reportFailedStart(terminal, error));
process.exitCode = healthy ? 0 : 1;
