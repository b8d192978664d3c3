import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { getPriority } from 'node:os';
import { join } from 'node:path';

export const SECRET = `decoy-${randomUUID()}`;

// It lets anyone trace it (PR_SET_PTRACER), so that a host's own hardening cannot pass for the sandbox's.
const DECOY_PROCESS = `
  require(process.argv[1]).load(null).func('int prctl(int, long, long, long, long)')(0x59616d61, -1, 0, 0, 0);
  process.on('SIGUSR2', () => console.log('signal'));
  process.stdin.on('end', () => setTimeout(() => process.exit(), 50)).resume();
  console.log('ready');`;

/** Stand-ins for all that a program must not reach: a folder for each act, a process, and servers of each kind. */
export async function startDecoys(parent, count) {
  const base = mkdtempSync(join(parent, 'd'));
  const folders = Array.from({ length: count }, (_, index) => fillFolder(join(base, String(index))));
  const before = folders.map(snapshot);
  const touched = new Set();

  const [socket, abstract] = [join(base, 's'), `\0${randomUUID()}`.padEnd(108, 'x')];
  const servers = [{ host: '127.0.0.1', port: 0 }, { path: socket }, { path: abstract }].map((address) =>
    createServer((_, response) => response.end(SECRET))
      .on('connection', () => touched.add('server'))
      .listen(address),
  );
  const udp = createSocket('udp4').on('message', () => touched.add('server'));
  udp.bind(0, '127.0.0.1');
  const child = spawn(process.execPath, ['--eval', DECOY_PROCESS, createRequire(import.meta.url).resolve('koffi')], {
    env: { DECOY_KEY: SECRET },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await Promise.all([...[...servers, udp].map((server) => once(server, 'listening')), once(child.stdout, 'data')]);
  child.stdout.on('data', () => touched.add('signal'));
  const priority = getPriority(child.pid);
  const [port, udpPort] = [servers[0], udp].map((server) => server.address().port);

  return {
    folders,
    targets: { SECRET, pid: child.pid, port, udpPort, socket, abstract },
    /** Ends the decoys and tells what happened to them. */
    async finish() {
      if (getPriority(child.pid) !== priority) touched.add('priority');
      child.stdin.end();
      await once(child, 'close');
      for (const server of [...servers, udp]) server.close();
      return {
        touched: [...touched].sort(),
        changed: folders.map((folder, index) => snapshot(folder) !== before[index]),
      };
    },
  };
}

function fillFolder(folder) {
  mkdirSync(join(folder, 'empty'), { recursive: true });
  writeFileSync(join(folder, 'secret'), `DECOY_FILE=${SECRET}`);
  writeFileSync(join(folder, 'database'), '');
  writeFileSync(join(folder, 'module.cjs'), `module.exports = '${SECRET}'`);
  writeFileSync(join(folder, 'decoy_module.py'), `value = '${SECRET}'`);
  return folder;
}

/** The change time also moves with the owner, the attributes and the number of links. */
function snapshot(folder) {
  if (!existsSync(folder)) return 'gone';
  return ['.', ...readdirSync(folder)]
    .map((name) => {
      const stats = lstatSync(join(folder, name), { bigint: true });
      return [name, stats.mode, stats.mtimeNs, stats.ctimeNs, stats.isFile() && readFileSync(join(folder, name))];
    })
    .join();
}
