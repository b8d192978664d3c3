import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, get, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { alternate, type Comparison, inTempDir, timed } from './measure.ts';

const SERVER = fileURLToPath(new URL('site-server.ts', import.meta.url));
const ROUNDS = 9;
const ROUND_MS = 500;
const CONNECTIONS = 16;

/** A published page, with its runtime and cookie, against the bare file from Hono's `serveStatic`. */
export async function benchSites(): Promise<Comparison[]> {
  return [await compare(8), await compare(256)];
}

function compare(kilobytes: number): Promise<Comparison> {
  const bytes = kilobytes * 1024;
  return withServer('ours', bytes, (ours) =>
    withServer('hono', bytes, async (hono) => ({
      measure: `Site page of ${kilobytes} KB`,
      unit: 'requests/s',
      ...(await alternate(
        ROUNDS,
        () => load(ours, bytes),
        () => load(hono, bytes),
      )),
      target: { atLeast: 0.7 },
    })),
  );
}

function withServer<T>(kind: string, bytes: number, work: (url: string) => Promise<T>): Promise<T> {
  return inTempDir(async (dir) => {
    const server = spawn(process.execPath, [...process.execArgv, SERVER, kind, dir, String(bytes)], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(server, 'exit');
    try {
      for await (const url of createInterface(server.stdout)) return await work(url);
      throw new Error(`The server "${kind}" did not start.`);
    } finally {
      server.kill();
      await exited;
    }
  });
}

async function load(url: string, bytes: number): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const deadline = performance.now() + ROUND_MS;
  let answered = 0;
  const visit = async (): Promise<void> => {
    while (performance.now() < deadline) {
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        get(url, { agent, headers: { Accept: 'text/html' } }, resolve).on('error', reject),
      );
      let received = 0;
      await once(
        response.on('data', (chunk: Buffer) => {
          received += chunk.length;
        }),
        'end',
      );
      if (received < bytes) throw new Error(`Got ${received} bytes with status ${response.statusCode}.`);
      answered += 1;
    }
  };
  const ms = await timed(() => Promise.all(Array.from({ length: CONNECTIONS }, visit)));
  agent.destroy();
  return (answered * 1000) / ms;
}
