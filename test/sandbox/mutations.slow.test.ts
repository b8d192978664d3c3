// Takes one guard at a time out of a copy of the project, to show that the suite notices.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { askLandlockAbi, kernelCanConfine } from '../../src/sandbox/kernel/confine.ts';
import { findPython } from '../../src/sandbox/runtimes/python.ts';
import { requireProgram, tempDir } from '../support/basics.ts';
import { runSuite } from './suite/child.ts';

const NO_PERMISSIONS = [
  'src/sandbox/runtimes/node.ts',
  /\.\.\.permissionFlags\(\),.*?`--allow-fs-write=\$\{root\}`,/s,
  '',
];
const NO_LANDLOCK = ['dist/sandbox/kernel/launcher.cjs', "kernel.call('landlock_restrict_self', ruleset);", ''];
const NO_SECCOMP = [
  'dist/sandbox/kernel/launcher.cjs',
  "kernel.call('prctl', PR.SET_SECCOMP, SECCOMP_MODE_FILTER, filter);",
  '',
];
/** Otherwise the self-test refuses the tier, and no act is tried in it. */
const BLIND_SELF_TEST = ['src/sandbox/self-test.ts', 'open.length > 0', 'false'];
const SELF_TEST = 'in full the self-test passes';

const throughTo = (...names) => Object.fromEntries(names.map((name) => [name, 'got through']));

/** Each is a name, its edits, and the tests that must then fail, with their reasons. */
const MUTATIONS = [
  [
    'adding a shell',
    [['src/sandbox/types.ts', "['node', 'python']", "['node', 'python', 'bash']"]],
    { 'no runtime is a shell': 'bash' },
  ],
  [
    'inheriting the environment',
    [['src/sandbox/environment.ts', '{ PATH: root,', '{ ...process.env, PATH: root,']],
    throughTo(
      'in full node under the sandbox cannot inherit the environment',
      'in full python under the sandbox cannot inherit the environment',
    ),
  ],
  [
    'dropping the permission flags',
    [NO_PERMISSIONS, BLIND_SELF_TEST],
    throughTo(
      'in partial node under the sandbox cannot read a file',
      'in partial node under the sandbox cannot overwrite a file',
    ),
  ],
  [
    'dropping Landlock',
    [NO_LANDLOCK, BLIND_SELF_TEST],
    throughTo(
      'in full node under the kernel cannot read a file',
      'in full python under the sandbox cannot overwrite a file',
    ),
  ],
  [
    'dropping seccomp',
    [NO_SECCOMP, BLIND_SELF_TEST],
    throughTo(
      'in full python under the sandbox cannot fork',
      'in full python under the sandbox cannot change a mode',
      'in partial node under the sandbox cannot signal a process',
    ),
  ],
  ['dropping the permission flags, to the self-test', [NO_PERMISSIONS], { [SELF_TEST]: 'not stopped: stat' }],
  ['dropping Landlock, to the self-test', [NO_LANDLOCK], { [SELF_TEST]: 'not stopped: read' }],
  ['dropping seccomp, to the self-test', [NO_SECCOMP], { [SELF_TEST]: 'not stopped: ' }],
  [
    'skipping the gate',
    // The grant is also how an action finds its workspace, so the lookup stays and the verdict goes.
    [['src/features/workspaces/actions/action.ts', /await access\.require\(.*\);/, '']],
    throughTo("the gate keeps a member from running code in the admins' workspace"),
  ],
];

function mutatedCopy(edits) {
  const copy = tempDir();
  for (const path of ['src', 'dist', 'test', 'package.json']) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  for (const [path, pattern, replacement] of edits) {
    const source = readFileSync(join(copy, path), 'utf8');
    const mutated = source.replace(pattern, replacement);
    if (mutated === source) throw new Error(`${path} no longer has ${pattern}`);
    writeFileSync(join(copy, path), mutated);
  }
  return copy;
}

const exactly = (names) => `^(${names.join('|')})$`;

beforeEach(async (context) =>
  requireProgram(
    context,
    kernelCanConfine() && (await askLandlockAbi()) > 0 && (await findPython()),
    'Landlock with python3',
  ),
);

test('an unchanged copy passes every test that a mutation must fail', async () => {
  const names = [...new Set(MUTATIONS.flatMap(([, , reasons]) => Object.keys(reasons)))];
  const result = await runSuite({ cwd: mutatedCopy([]), only: exactly(names) });
  expect(result).toEqual({ success: true, passed: names.length, failed: {} });
});

test.for(MUTATIONS)('%s is noticed', async ([, edits, reasons]) => {
  const { failed } = await runSuite({ cwd: mutatedCopy(edits), only: exactly(Object.keys(reasons)) });
  for (const [name, reason] of Object.entries(reasons)) expect(failed[name], name).toContain(reason);
});
