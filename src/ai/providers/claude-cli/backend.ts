import type { Backend, BackendParts, Task, Toolbox } from '../../backend.ts';
import { withoutTextCalls } from '../gateway/text-calls.ts';
import { withCli } from './installation.ts';
import { GUARDS, TOOL_PREFIX } from './invocation.ts';
import { runSession, ServiceFailure } from './session.ts';

/** Thinks through `claude -p`, which runs the agent loop itself and calls back for our tools. */
export function createClaudeBackend(parts: BackendParts): Backend {
  const { settings } = parts;
  return {
    missingSettings: () => (['AI_API_KEY', 'AI_MODEL'] as const).filter((name) => !settings[name]?.length),
    answer: (task) => withoutTextCalls(task, TOOL_PREFIX, (asked) => ask(parts, asked)),
  };
}

async function ask(parts: BackendParts, task: Task): Promise<{ text: string; acted: boolean }> {
  const { settings } = parts;
  const { AI_BASE_URL: url, AI_API_KEY: keys = [], AI_MODEL: models = [] } = settings;
  const prompt = task.prompt(1);
  let acted = false;
  const toolbox: Toolbox = {
    tools: task.toolbox.tools,
    call(name, input) {
      acted = true;
      return task.toolbox.call(name, input);
    },
    async hear() {
      const heard = await task.toolbox.hear?.();
      // It is said once, so a new run would not know of it.
      if (heard) acted = true;
      return heard;
    },
  };
  let failure: ServiceFailure | undefined;
  for (const service of models.flatMap((model) => keys.map((key) => ({ url, key, model })))) {
    try {
      const text = await withCli(parts, task, ({ signal, ...slot }) =>
        runSession(
          { ...slot, service, prompt, guards: GUARDS },
          { toolbox, meter: task.meter, signal, say: task.say },
          settings,
        ),
      );
      return { text, acted };
    } catch (error) {
      // A new run starts from the beginning, and would repeat what the tools have done.
      if (acted || !(error instanceof ServiceFailure)) throw error;
      failure = error;
    }
  }
  throw failure;
}
