// `ai-haikaru doctor`: the console's checks in a process of their own, whether or not the bot runs.
import { Configuration } from './config/configuration.ts';
import { prepareHome } from './config/home.ts';
import { reportFailedStart } from './console/failed-start.ts';
import { Terminal } from './console/terminal.ts';
import { examine } from './doctor/examine.ts';
import { createLog } from './log.ts';
import { createSandbox } from './sandbox/sandbox.ts';
import { isClaimed } from './store/lock.ts';
import { wireChecks } from './wiring/doctor.ts';

async function doctor(terminal: Terminal): Promise<boolean> {
  const home = prepareHome(process.cwd());
  const { settings } = new Configuration(home.envFile, process.env);
  const log = createLog(settings, (line) => terminal.line(line));
  const sandbox = createSandbox({ settings, home });
  const checks = wireChecks({ home, settings, log, sandbox, running: isClaimed(home) });
  return examine(checks, (phrase) => terminal.say(phrase, settings)).finally(() => sandbox.close());
}

// The output may go to `head`.
process.stdout.on('error', () => undefined);
const terminal = new Terminal((text) => process.stdout.write(text));
const healthy = await doctor(terminal).catch((error: unknown) => reportFailedStart(terminal, error));
process.exitCode = healthy ? 0 : 1;
