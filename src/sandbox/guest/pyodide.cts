// Runs a Python program on Pyodide inside the sandbox. It guards nothing.
const fs: typeof import('node:fs') = require('node:fs');
const { join }: typeof import('node:path') = require('node:path');

/** The little of Pyodide that is used here. Its own types need a browser's. */
interface Pyodide {
  readonly FS: { chdir(path: string): void };
  mountNodeFS(path: string, hostPath: string): void;
  setStdin(stream: { read(buffer: Uint8Array): number }): void;
  setStdout(stream: { write(buffer: Uint8Array): number }): void;
  setStderr(stream: { write(buffer: Uint8Array): number }): void;
  registerJsModule(name: string, module: object): void;
  runPython(code: string): number;
}

const WORKSPACE = '/workspace';
const TIME_ZONES = '/usr/share/zoneinfo';
const [folder = '', ...argv] = process.argv.slice(2);

// Pyodide reads the flags of `open` through this, which the permission model takes away.
Object.assign(process, { binding: () => ({ fs: fs.constants }) });

async function main(): Promise<void> {
  const pyodide: Pyodide = await require(join(folder, 'pyodide.js')).loadPyodide({
    indexURL: folder,
    env: { HOME: WORKSPACE, TMPDIR: WORKSPACE, LANG: 'C.UTF-8', PYTHONUNBUFFERED: '1', PYTHONDONTWRITEBYTECODE: '1' },
  });
  pyodide.setStdin({ read: (buffer) => fs.readSync(0, buffer) });
  pyodide.setStdout({ write: (buffer) => fs.writeSync(1, buffer) });
  pyodide.setStderr({ write: (buffer) => fs.writeSync(2, buffer) });
  pyodide.mountNodeFS(WORKSPACE, process.cwd());
  pyodide.mountNodeFS('/guest', __dirname);
  if (process.permission.has('fs.read', TIME_ZONES)) pyodide.mountNodeFS(TIME_ZONES, TIME_ZONES);
  pyodide.registerJsModule('_haikaru_bridge', require('./bridge.cjs'));
  pyodide.FS.chdir(WORKSPACE);
  process.exit(
    pyodide.runPython(`
import sys
sys.path[:] = ["/guest", *filter(None, sys.path)]
import boot, on_pyodide
del sys.path[0], sys.modules["boot"]
on_pyodide.run(boot.main, ${JSON.stringify(argv)})`),
  );
}

// Its own report of a crash is pages of minified JavaScript.
main().catch((error: Error & { status?: number }) => {
  if (error.status === undefined) fs.writeSync(2, `${error}\n`);
  process.exit(error.status ?? 1);
});
