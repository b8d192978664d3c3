import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareHome } from '../../src/config/home.ts';
import { createSandbox } from '../../src/sandbox/sandbox.ts';
import { capturedLog, tempDir, testSettings } from '../support/basics.ts';

function setUp(values) {
  const home = prepareHome(tempDir());
  writeFileSync(home.envFile, 'decoy');
  const sandbox = createSandbox({ home, settings: testSettings(values), log: capturedLog().log });
  onTestFinished(() => sandbox.close());
  let count = 0;
  function run(code, args = []) {
    const root = join(home.workspaces, `w${++count}`);
    mkdirSync(root);
    writeFileSync(join(root, 'a.cjs'), code);
    return sandbox.run({
      runtime: 'node',
      root,
      entry: 'a.cjs',
      args,
      requester: count,
      signal: new AbortController().signal,
    });
  }
  return { home, run };
}

test('R1, R2: arguments reach the program as text, and the environment holds nothing of ours', async () => {
  vi.stubEnv('AI_API_KEY', 'decoy');
  onTestFinished(vi.unstubAllEnvs);
  const { output } = await setUp().run('console.log(JSON.stringify([process.argv.slice(2), process.env]))', [
    '$(id); *',
    '--inspect',
  ]);
  expect(JSON.parse(output)).toEqual([
    ['$(id); *', '--inspect'],
    { PATH: '.', HOME: '.', TMPDIR: '.', LANG: 'C.UTF-8' },
  ]);
});

test('R3: a program works in its workspace and nowhere else', async () => {
  const { home, run } = setUp();
  expect(
    await run('const fs = require("fs"); fs.writeFileSync("b", "ok"); console.log(fs.readFileSync("b", "utf8"))'),
  ).toMatchObject({
    ending: { kind: 'exit', code: 0 },
    output: 'ok\n',
  });
  for (const act of [
    'fs").readFileSync("../../../.env")',
    'fs").writeFileSync("../../../.env", "")',
    'child_process").execSync("true")',
  ]) {
    const { output } = await run(`require("${act}`);
    expect(output).toContain('ERR_ACCESS_DENIED');
    expect(output).not.toContain(home.root);
  }
  expect((await run('require("node:sqlite")')).output).toContain('ERR_UNKNOWN_BUILTIN_MODULE');
  expect(readFileSync(home.envFile, 'utf8')).toBe('decoy');
});

test('R6: a loop that ignores SIGTERM is killed', async () => {
  const { ending } = await setUp({ RUN_TIMEOUT_SECONDS: '1' }).run('process.on("SIGTERM", () => {}); for (;;);');
  expect(ending).toEqual({ kind: 'timeout' });
});

test('R7: endless output is cut at 256 KB', async () => {
  const { ending, output } = await setUp().run('setInterval(() => console.log("x".repeat(99_999)))');
  expect([ending.kind, output.length]).toEqual(['output', 256 * 1024]);
});

test('R7: at most two programs run at once', async () => {
  const { run } = setUp();
  const runs = await Promise.all(
    [1, 2, 3].map(() => run('const at = Date.now(); setTimeout(() => console.log(at, Date.now()), 500)')),
  );
  const [first, second, third] = runs.map(({ output }) => output.split(' ').map(Number));
  expect(third[0]).toBeGreaterThanOrEqual(Math.min(first[1], second[1]));
});
