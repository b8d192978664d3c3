import { once } from 'node:events';
import { Agent, get } from 'node:http';
import { connect } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_CONNECTIONS } from '../../../src/operator/server/connections.ts';
import { listen } from '../../../src/operator/server/listen.ts';
import { siteAppOf } from '../../features/sites/setup.ts';
import { setUpWorkspaces } from '../../features/workspaces/setup.ts';
import { capturedLog, freePort } from '../../support/basics.ts';

const PHONES = 300;
const PICTURES = Array.from({ length: 12 }, (_, index) => `${index}.jpg`);
const PICTURE = Buffer.alloc(50_000, 1);

test.for([0, MAX_CONNECTIONS])('300 phones at once get all 12 pictures, beside %i idle connections', async (idle) => {
  const { workspaces, create } = setUpWorkspaces();
  const page = PICTURES.map((name) => `<img src="${name}">`).join('');
  const id = await create({ 'index.html': page, ...Object.fromEntries(PICTURES.map((name) => [name, PICTURE])) });
  workspaces.store.publish(id, '', 'whole');
  const [host, port] = ['127.0.0.1', await freePort()];
  const server = await listen(siteAppOf(workspaces, capturedLog().log).fetch, { host, port });
  onTestFinished(() => server.close());
  for (let count = 0; count < idle; count++) await once(connect(port, host).resume(), 'connect');

  /** Like a browser, but it never tries again. */
  async function phone() {
    const agent = new Agent({ keepAlive: true, maxSockets: 6 });
    onTestFinished(() => agent.destroy());
    const load = (name) =>
      once(get({ host, port, agent, path: `/site/${id}/${name}` }), 'response').then(([response]) => buffer(response));
    expect(String(await load(''))).toBe(page);
    return Promise.all(PICTURES.map((name) => load(name).then((bytes) => bytes.equals(PICTURE), String)));
  }
  const results = (await Promise.all(Array.from({ length: PHONES }, phone))).flat();
  expect(results.filter((result) => result !== true)).toEqual([]);
});
