// One of the two servers of the `sites` benchmark. It prints the address of the file that it serves.

import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { TOPICS } from '../../src/app/settings.ts';
import { prepareHome } from '../../src/base/config/home.ts';
import { parseSettings } from '../../src/base/config/load.ts';
import { createLog } from '../../src/base/log.ts';
import { Database } from '../../src/base/store/database.ts';
import { DiskBudget } from '../../src/base/store/disk-budget.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { Chats } from '../../src/chat/chats.ts';
import { Rules } from '../../src/chat/rules.ts';
import type { Core } from '../../src/features/feature.ts';
import { sitesFeature } from '../../src/features/sites/index.ts';
import { Workspaces } from '../../src/features/workspaces/workspaces.ts';
import { listen } from '../../src/operator/server/listen.ts';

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
  const settings = parseSettings(TOPICS, { WA_ENABLED: 'false' });
  const log = createLog(settings, console.error);
  const db = new Database(home.database, MIGRATIONS);
  const diskBudget = new DiskBudget({ home, settings, log });
  const parts = { db, home, settings, log, diskBudget, chats: new Chats(db), rules: new Rules(db, settings) };
  const workspaces = new Workspaces(parts);
  const { api: sites, routes = new Hono() } = sitesFeature.start(parts as Core);
  sites.add(workspaces.publisher);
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
  await listen(routes.fetch, { host, port, setting: 'PORT' });
  console.log(`http://${host}:${port}/site/${id}/page.html`);
} else {
  writePage(dir);
  const { fetch } = new Hono().use(serveStatic({ root: dir }));
  serve({ fetch, hostname: host, port }, () => console.log(`http://${host}:${port}/page.html`));
}
