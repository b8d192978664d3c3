// A package with the real scripts around a tiny program, so that tests of the scripts need no downloads.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '../support/basics.ts';
import { ROOT, run } from '../support/wings.ts';

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Its program prints one line of JSON about how it was started. `files` replace or add to its files. */
export function standInFolder(version = '1.0.0', files = {}) {
  const folder = join(tempDir(), 'package');
  const manifest = { name: 'ai-haikaru', version };
  writeFiles(folder, {
    'package.json': JSON.stringify(manifest),
    'dist/npm-lock.json': JSON.stringify({ ...manifest, lockfileVersion: 3, packages: { '': manifest } }),
    'dist/main.js': `const { execArgv, env, pid } = process;
      console.log(JSON.stringify({ version: '${version}', pid, execArgv, cwd: process.cwd(), tmp: env.TMPDIR, sandbox: env.NODE_PERMISSION_FLAGS }));`,
    ...files,
  });
  cpSync(join(ROOT, 'scripts/start.sh'), join(folder, 'scripts/start.sh'));
  return folder;
}

export async function standInArchive(version, files, archive = join(tempDir(), 'bot.tgz')) {
  await run('tar', ['-czf', archive, '-C', dirname(standInFolder(version, files)), 'package']);
  return archive;
}

/** Starts an installed server to its end, and gives what it printed. */
export async function startOnce(server) {
  const env = { PATH: process.env.PATH, P_SERVER_UUID: 'test' };
  const { code, stdout, stderr } = await run('sh', ['scripts/start.sh'], { cwd: server, env }).catch((error) => error);
  return { exitCode: code ?? 0, output: stdout + stderr };
}
