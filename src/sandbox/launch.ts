import { childEnvironment } from './environment.ts';
import { throughLauncher } from './kernel/confine.ts';
import { supervise } from './supervise.ts';
import type { Confinement, Job, RunResult } from './types.ts';

/** Runs a job now, with the kernel's layers that this tier has. */
export function launch(job: Job, { tier, landlockAbi }: Confinement): Promise<RunResult> {
  const env = { ...childEnvironment(job.root), ...job.env };
  const { file, args } = job.program;
  return supervise(tier === 'basic' ? { file, args, cwd: job.root, env } : throughLauncher(job, env, landlockAbi), job);
}
