import { expect, test, vi } from 'vitest';
import { sitesFeature } from '../../../src/features/sites/index.ts';
import { workspacesFeature } from '../../../src/features/workspaces/index.ts';
import { startBot } from '../../support/bot.ts';
import { publishSite, visit } from '../../support/visitor.ts';

const PAGE = '<!-- a -->\n<!DOCTYPE html>\n<main></main>\n';
const DAY_MS = 86_400_000;

let serial = 0;
const save = (visitor, items, more = {}) =>
  visitor.api('storage', {
    tab: 'one',
    serial: ++serial,
    leaving: false,
    local: { clear: false, items: Object.entries(items) },
    session: { clear: false, items: [] },
    ...more,
  });
const localOf = async (visitor) =>
  Object.fromEntries((await (await visitor.api('storage')).json()).areas.find(({ tab }) => !tab)?.items ?? []);
const errorOf = async (response) => ({ status: response.status, ...(await response.json()).error });

async function start(values = {}) {
  const bot = await startBot(values);
  return { ...bot, ...(await publishSite(bot, 'kas', { 'index.html': PAGE, 'a/b.html': '<p>b' })) };
}

test('S4: a page view has the runtime and a key for one visitor and site, and a fetch has neither', async () => {
  const bot = await start({ PUBLIC_URL: 'https://example.test/bot' });
  const { site, id, sql } = bot;
  const other = await publishSite(bot, 'kuis', { 'index.html': PAGE });
  const [ani, budi] = [await visit(site), await visit(site)];
  expect(ani.html.replace(/<script data-start.*<\/script>/, '')).toBe(PAGE);
  expect(ani.html).toContain('<!DOCTYPE html><script');
  expect(ani.response.headers.get('cache-control')).toBe('no-store');
  expect(ani.response.headers.getSetCookie()).toEqual(
    ['', '/bot'].map((prefix) => `${ani.cookie}; Path=${prefix}/site/${id}/; Max-Age=34560000; HttpOnly; SameSite=Lax`),
  );
  expect((await ani.again('a/b.html')).key).toBe(ani.key);
  expect(budi.key).not.toBe(ani.key);
  expect((await visit(other.site, ani.cookie)).key).not.toBe(ani.key);
  expect(sql('SELECT * FROM storage_areas')).toEqual([]);

  const fetched = await fetch(site);
  expect([await fetched.text(), fetched.headers.getSetCookie()]).toEqual([PAGE, []]);
  const respelt = await visit(site.replace(id, `%${id.charCodeAt(0).toString(16)}${id.slice(1)}`));
  expect([respelt.response.status, respelt.cookie]).toEqual([200, '']);

  const odd = { "</script>'&#39;\n": '<!--\u0000\ud83d é' };
  expect((await save(ani, odd)).status).toBe(204);
  const again = await ani.again();
  expect(again.boot.storage.areas[0].items).toEqual(Object.entries(odd));
  expect(again.html.split('\n')).toHaveLength(4);
  expect(await localOf(budi)).toEqual({});
  expect(JSON.stringify(sql('SELECT * FROM storage_areas'))).not.toContain(ani.key.slice(0, 12));
  for (const url of [`${other.site}_haikaru/storage?key=${ani.key}`, `${site}_haikaru/storage`]) {
    const response = await fetch(url, { headers: { Cookie: ani.cookie } });
    expect(response.headers.get('content-security-policy')).toBe(fetched.headers.get('content-security-policy'));
    expect(await errorOf(response)).toMatchObject({ status: 403, code: 'key' });
  }
});

test('a save that is overtaken or repeated changes nothing, and old tabs give way', async () => {
  const { site, sql } = await start();
  const ani = await visit(site);
  await save(ani, { a: 'new' });
  await save(ani, { a: 'old' }, { serial: serial - 1 });
  for (let tab = 0; tab < 10; tab++) await save(ani, { b: `${tab}` }, { tab: `t${tab}` });
  expect(await localOf(ani)).toEqual({ a: 'new', b: '9' });
  expect(sql("SELECT tab FROM storage_areas WHERE tab != ''")).toHaveLength(8);
});

test('past each limit a page gets a readable error, and can still make room', async () => {
  const { site, bot, sql } = await start();
  const ani = await visit(site);
  const big = 'x'.repeat(1_040_000);
  expect((await save(ani, { big })).status).toBe(204);
  expect((await ani.again()).html.length).toBeLessThan(100_000);
  expect(await errorOf(await save(ani, { small: '1', more: 'x'.repeat(10_000) }))).toEqual({
    status: 413,
    code: 'quota',
    message: 'Your storage on this site is full (1024 KB). Remove some of it first.',
  });
  expect(Object.keys(await localOf(ani))).toEqual(['big']);
  expect(await errorOf(await save(ani, { a: 1 }))).toMatchObject({ status: 400, code: 'request' });

  const disk = vi.spyOn(bot.parts.diskBudget, 'tryTake').mockResolvedValue(false);
  expect(await errorOf(await save(ani, { small: '1' }))).toMatchObject({ status: 507, code: 'quota' });
  expect((await save(ani, { big: 'less' })).status).toBe(204);
  disk.mockRestore();

  sql(
    "INSERT INTO storage_areas (site_id, visitor, tab, bytes, used_at) SELECT site_id, 'others', '', 52000000, used_at FROM storage_areas LIMIT 1",
  );
  await bot.cleanUp();
  expect((await errorOf(await save(ani, { big }))).message).toContain("This site's storage is full");
  expect((await save(ani, { small: '1' })).status).toBe(204);
});

test('one visitor who writes too often does not stop a class behind the same address', async () => {
  const { id, bot } = await start();
  const sites = bot.parts.use(sitesFeature);
  const write = (visitor, address = 'school') => sites.limitWrite({ site: sites.site(id), visitor, address }, 'test');
  for (let count = 0; count < 60; count++) write('ani');
  for (let count = 0; count < 600; count++) expect(() => write('ani')).toThrow(/Try again in \d+ s/);
  for (let count = 0; count < 540; count++) write(`pupil ${count % 40}`);
  expect(() => write('new')).toThrow('Try again');
  for (let count = 0; count < 600; count++) write(`other ${count}`, `home ${count}`);
  expect(() => write('last', 'elsewhere')).toThrow('Try again');
});

test('a closed site answers with the one 404, tells its listeners, and keeps its data for a while', async () => {
  const { site, id, url, say, sql, bot } = await start();
  const [ani, budi] = [await visit(site), await visit(site)];
  for (const visitor of [ani, budi]) await save(visitor, { a: '1' });
  const the404 = await (await fetch(`${url}/site/unknown/`)).text();
  expect(the404).toMatch(/Halaman ini tidak ada.*This page does not exist/s);
  const closed = new Promise((resolve) => bot.parts.use(sitesFeature).onClose(id, resolve));
  await say('ani', '/ws unpublish');
  await closed;
  for (const response of [await ani.api('storage'), await save(ani, { a: '2' })]) {
    expect([response.status, await response.text()]).toEqual([404, the404]);
  }

  const age = async (days) => {
    sql('UPDATE storage_areas SET used_at = used_at - ?', days * DAY_MS);
    await bot.cleanUp();
    return sql('SELECT * FROM storage_areas').length;
  };
  expect(await age(29)).toBe(2);
  await say('ani', '/ws publish');
  expect(await age(150)).toBe(2);
  await ani.again();
  expect(await age(31)).toBe(1);
  expect([await localOf(ani), await localOf(budi)]).toEqual([{ a: '1' }, {}]);
  bot.parts.use(workspacesFeature).store.setTakenDown(id, true);
  expect(await (await ani.api('storage')).text()).toBe(the404);
  expect(await age(0)).toBe(0);
  expect(sql('SELECT * FROM storage_items')).toEqual([]);
});
