import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '../../support/basics.ts';

/** Runs the suite of the project in `cwd` as a process of its own. `failed` maps a test's name to its reason. */
export async function runSuite({ node = process.execPath, cwd = process.cwd(), only = '', env = {} }) {
  const report = join(tempDir(), 'report.json');
  const args = [
    ...['node_modules/vitest/vitest.mjs', 'run', 'test/sandbox/suite.test.ts', '--testNamePattern', only],
    ...['--config', 'test/sandbox/suite/vitest.config.ts', '--root', cwd, '--reporter=json', '--outputFile', report],
  ];
  await new Promise((resolve) => execFile(node, args, { cwd, env: { ...process.env, ...env } }, resolve));
  const { success, numPassedTests: passed, testResults } = JSON.parse(readFileSync(report, 'utf8'));
  const failures = testResults.flatMap((file) => file.assertionResults).filter(({ status }) => status === 'failed');
  const failed = Object.fromEntries(failures.map(({ fullName, failureMessages }) => [fullName, failureMessages[0]]));
  return { success, passed, failed };
}
