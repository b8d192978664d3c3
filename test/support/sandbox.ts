import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { prepareHome } from '../../src/base/config/home.ts';
import { createSandbox } from '../../src/sandbox/sandbox.ts';
import { testSettings } from './basics.ts';

/** The real sandbox with `dir` as its home. The caller closes it. */
export function openSandbox(dir, values = {}) {
  const home = prepareHome(dir);
  const sandbox = createSandbox({ home, settings: testSettings(values) });
  let count = 0;

  /** A new workspace folder that holds `files`, a map from path to content. */
  function workspace(files) {
    const root = join(home.workspaces, `w${++count}`);
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    return root;
  }

  const run = (root, entry, request = {}) =>
    sandbox.run({
      runtime: entry.endsWith('.py') ? 'python' : 'node',
      root,
      entry,
      args: [],
      byOwner: true,
      requester: ++count,
      signal: new AbortController().signal,
      disk: { maxFileBytes: 50 * 1024 * 1024, check: async () => undefined },
      ...request,
    });
  return { home, sandbox, workspace, run };
}
