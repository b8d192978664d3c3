import type { DiskLimit, RunResult } from '../sandbox/types.ts';
import type { Fence } from './fence/fence.ts';
import type { Survey } from './fence/tree.ts';
import type { Quota } from './quota.ts';

/** A workspace's real folder, for a program to run in. */
export interface Loan {
  readonly root: string;
  readonly disk: DiskLimit;
}

export interface LoanResult extends RunResult {
  /** The files that the program created or changed. */
  readonly changed: Survey['files'];
}

/** Holds a program to the quota while it runs. One that passes it loses what it added, so the workspace stays usable. */
export async function lendFolder(
  fence: Fence,
  before: Survey,
  quota: Quota,
  work: (loan: Loan) => Promise<RunResult>,
): Promise<LoanResult> {
  quota.require(before);
  // Without Landlock, a program could follow a link that came from elsewhere, such as an upload through the panel.
  if (before.links > 0) await fence.removeLinks();
  const disk: DiskLimit = {
    maxFileBytes: quota.maxBytes + 1,
    check: async (hiddenBytes) => quota.exceeded(await fence.survey(), { bytes: hiddenBytes, entries: 0 }),
  };
  const result = await work({ root: fence.root, disk });

  fence.prepare();
  let after = await fence.survey();
  const exceeded = quota.exceeded(after);
  if (exceeded) {
    await fence.keepOnly(before);
    after = await fence.survey();
  }
  const versions = new Map(before.files.map(({ path, version }) => [path, version]));
  const changed = after.files.filter(({ path, version }) => versions.get(path) !== version);
  return { ...result, ending: exceeded ? { kind: exceeded } : result.ending, changed };
}
