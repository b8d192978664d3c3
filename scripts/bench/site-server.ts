// One of the two servers of the `sites` benchmark. It prints the address of the file that it serves.

import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { startBot } from '../../src/app/bot.ts';
import { TOPICS } from '../../src/app/settings.ts';
import { Configuration } from '../../src/base/config/configuration.ts';
import { prepareHome } from '../../src/base/config/home.ts';
import { createLog } from '../../src/base/log.ts';
import { workspacesFeature } from '../../src/features/workspaces/index.ts';
import { NO_NETWORK } from '../../test/support/network.ts';

const [kind, dir = '', bytes] = process.argv.slice(2);
const host = '127.0.0.1';
const probe = createServer().listen(0, host);
await once(probe, 'listening');
const { port } = probe.address() as AddressInfo;
await once(probe.close(), 'close');

function writePage(root: string): void {
  mkdirSync(root, { recursive: true });
  writeFileSync(join(root, 'page.html'), Buffer.alloc(Number(bytes), 'x'));
}

if (kind === 'ours') {
  const home = prepareHome(dir);
  const configuration = new Configuration(TOPICS, home.envFile, { WA_ENABLED: 'false', HOST: host, PORT: `${port}` });
  const log = createLog(configuration.settings, () => {});
  const { parts } = await startBot({ home, configuration, log, network: NO_NETWORK, onPairing: () => {} });
  const { db } = parts;
  const workspaces = parts.use(workspacesFeature);
  const person = { id: db.insert("INSERT INTO people (channel) VALUES ('playground')") };
  const chat = {
    id: db.insert("INSERT INTO chats (channel, address, person_id) VALUES ('playground', 'bench', ?)", person.id),
    kind: 'private',
  };
  const { id } = workspaces.store.create(
    'bench',
    { person, chat } as Parameters<typeof workspaces.store.create>[1],
    'personal',
  );
  workspaces.store.publish(id, '', 'linked');
  writePage(join(home.workspaces, id));
  console.log(`http://${host}:${port}/site/${id}/page.html`);
} else {
  writePage(dir);
  const { fetch } = new Hono().use(serveStatic({ root: dir }));
  serve({ fetch, hostname: host, port }, () => console.log(`http://${host}:${port}/page.html`));
}
