import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Connections } from '../../../src/operator/server/connections.ts';
import { listen } from '../../../src/operator/server/listen.ts';
import { freePort } from '../../support/basics.ts';

/** A small port whose answers wait for the test. */
async function startPort(capacity, maxAnswers) {
  const port = await freePort();
  const held = [];
  const answer = () => new Promise((resolve) => held.push(() => resolve(new Response('done'))));
  const server = await listen(answer, { host: '127.0.0.1', port }, new Connections(capacity, maxAnswers));
  onTestFinished(() => server.close());
  async function open(request = '') {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.write(request);
    return socket;
  }
  return { open, held, holds: (count) => vi.waitUntil(() => held.length === count, 20_000) };
}

const GET = 'GET / HTTP/1.1\r\nHost: localhost\r\n\r\n';

test('on a full port the longest idle connection gives way, and never a busy one', async () => {
  const { open, held, holds } = await startPort(3, 3);
  const busy = await open(GET);
  await holds(1);
  const [oldest, newer] = [await open(), await open()];
  await open(GET);
  expect(await text(oldest)).toBe('');
  newer.write(GET);
  await holds(3);
  expect(await text(await open())).toBe('');
  for (const release of held) release();
  expect(String(await once(busy, 'data'))).toContain('done');
  expect(await text(newer)).toMatch(/connection: close.*done/is);
});

test('past the answers under way, requests wait their turn, and a visitor who leaves frees one', async () => {
  const { open, held, holds } = await startPort(20, 1);
  const leaver = await open(GET);
  await holds(1);
  const waiter = await open(GET);
  const upload = await open('POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5\r\n\r\n');
  expect(await text(upload)).toContain(' 503 ');
  expect(held).toHaveLength(1);
  leaver.destroy();
  await holds(2);
  held[1]();
  expect(String(await once(waiter, 'data'))).toContain('done');
});
