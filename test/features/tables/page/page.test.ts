import { expect, test } from 'vitest';
import { freePort } from '../../../support/basics.ts';
import { signIn } from '../../../support/dashboard.ts';
import { visit } from '../../../support/visitor.ts';
import { startPage } from './setup.ts';

const numbers = (html) => [...html.matchAll(/<th scope="row">(\d+)/g)].map(([, number]) => Number(number));
const totals = (html) => [...html.matchAll(/<dd>(.*?)<\/dd>/g)].map(([, sum]) => sum.replace(/\D/g, ''));
const keyIn = (html) => /name="key" value="([^"]+)"/.exec(html)[1];

async function whole(address, method = 'GET') {
  const response = await fetch(address, { method, redirect: 'manual' });
  return [response.status, [...response.headers].filter(([name]) => name !== 'date'), await response.text()];
}

test('shows the rows a page at a time, with totals that follow a search and each change', async () => {
  const { add, html, link } = await startPage();
  expect(await html()).toContain('Nothing has been added yet');
  await add(...Array.from({ length: 120 }, (_, n) => ({ 1: n % 40 === 0 ? 'Siti' : 'Budi', 2: 15_000 })));

  const first = await html();
  expect([numbers(first).length, numbers(first)[0], totals(first)]).toEqual([50, 120, ['1800000']]);
  expect(first).toContain('<meta property="og:title" content="Kas kelas"');
  expect(first).toMatch(/og:description" content="[^"]*nama, jumlah/);
  expect(numbers(await html('?page=99')).at(-1)).toBe(1);
  expect(numbers(await html('?order=oldest&page=2'))[0]).toBe(51);
  expect(numbers(await html('?page=-1&lang=xx&saved=x'))).toEqual(numbers(first));
  const found = await html('?q=+SITI');
  expect([numbers(found), totals(found)]).toEqual([[81, 41, 1], ['45000']]);
  expect(await html('?q=nobody')).toContain('Nothing matches');
  expect(await html('?lang=id')).toMatch(/<html lang="id".*1\.800\.000.*href="\.\/\?lang=id&amp;page=2"/s);

  await add({ 1: 'Spidol', 2: -50_000 });
  expect(totals(await html())).toEqual(['1750000']);
  expect((await fetch(link.slice(0, -1))).url).toBe(link);
});

test('the form reads values as people type them, keeps what it refuses, and stores a repeated post once', async () => {
  const { html, submit, stored } = await startPage();
  const key = keyIn(await html());
  expect(keyIn(await html())).not.toBe(key);

  const refused = await submit({ key, c1: 'Siti "S"', c2: 'banyak', c3: '31/2/2026', c4: 'yes' });
  const page = await refused.text();
  expect([refused.status, keyIn(page), await stored()]).toEqual([422, key, []]);
  expect([...page.matchAll(/class="problem" id="(c\d)/g)].map(([, field]) => field)).toEqual(['c2', 'c3']);
  expect(page).toMatch(/value="Siti &quot;S&quot;".*value="banyak".*value="31\/2\/2026".*checked/s);
  expect(await (await submit({ key })).text()).toContain('The row is empty');
  expect((await submit({ key, c1: 'x'.repeat(70_000) })).status).toBe(413);

  const fields = { key, c1: 'Siti', c2: 'Rp 20rb', c3: '17/8/2026', c4: 'yes', by: 'Ani' };
  const answers = await Promise.all([submit(fields, '?lang=id'), submit(fields, '?lang=id')]);
  for (const { status, headers } of answers)
    expect([status, headers.get('location')]).toEqual([303, './?lang=id&saved=1']);
  expect(await stored()).toEqual([{ 1: 'Siti', 2: 20_000, 3: '2026-08-17', 4: true }]);
  await submit({ ...fields, key: keyIn(await html()) });
  expect(await stored()).toHaveLength(2);
  expect(await html('?saved=1')).not.toContain('Ani');
});

test('takes every value that its placeholders suggest', async () => {
  const { html, submit } = await startPage({ columns: ['n:number', 'jumlah:money', 'tanggal:date'] });
  for (const query of ['?lang=id', '?lang=en']) {
    const hints = [...(await html(query)).matchAll(/name="(c\d)"[^>]*placeholder="(?:mis\.|such as) ([^"]+)"/g)];
    expect(hints).toHaveLength(3);
    for (const [, field, examples] of hints)
      for (const typed of examples.split(/, | or | atau /))
        expect([typed, (await submit({ [field]: typed })).status]).toEqual([typed, 303]);
  }
});

test('obeys the modes for reading and adding', async () => {
  const { add, configure, html, submit, stored } = await startPage();
  await add({ 1: 'Rahasia', 2: 77_000 });
  await html();
  for (const read of ['members', 'keepers']) {
    await configure({ read });
    for (const page of [await html(), await html('?q=Rah&saved=1'), await (await submit({ c2: '?' })).text()]) {
      expect(page).not.toMatch(/Rahasia|77[.,]000|Ani|1 row/);
      expect(page).toContain('method="post"');
    }
  }
  expect((await submit({ c1: 'Siti' })).headers.get('location')).toBe('./?saved=0');

  for (const options of [{ add: 'members' }, { add: 'keepers' }]) {
    await configure({ read: 'anyone', ...options });
    expect(await html()).not.toContain('method="post"');
    expect((await submit({ c1: 'Budi' })).status).toBe(403);
  }
  expect(await stored()).toHaveLength(2);
});

test("people's text stays text, and a visitor learns no phone number and no list of members", async () => {
  const markup = '"><img src>';
  const { add, ani, bot, html, say, sql, submit } = await startPage({ columns: [`${markup}:text`, 'siapa:person'] });
  await say('+62 812-3456-7890', '/help', { group: 'Kelas' });
  const person = bot.parts.people.get(sql('SELECT max(id) AS id FROM people')[0].id);
  await add({ 1: markup, 2: { id: person.id, name: bot.parts.memberNames.nameOf(ani.chat, person) } });

  const refused = await (await submit({ key: markup, c1: markup, c2: `${markup}@` })).text();
  for (const page of [await html(), await html(`?q=${encodeURIComponent(markup)}`), refused]) {
    expect(page).toContain('&quot;&gt;&lt;img src&gt;');
    expect(page).not.toMatch(/<img|3456/);
  }
  expect(refused).not.toContain('Ani');
});

test('a class behind one address gets through, and a flood is told to wait with its text kept', async () => {
  const { link, submit, stored } = await startPage();
  const statuses = await Promise.all(Array.from({ length: 60 }, async (_, n) => (await submit({ c1: `${n}` })).status));
  expect(new Set(statuses)).toEqual(new Set([303]));
  const query = `?key=${(await visit(link)).key}`;
  await Promise.all(Array.from({ length: 60 }, async () => (await submit({ c2: '?' }, query)).text()));
  const late = await submit({ c1: 'Terlambat' }, query);
  expect([late.status, (await stored()).length]).toEqual([429, 60]);
  expect(await late.text()).toMatch(/\d+ s.*value="Terlambat"/s);
});

test('is a site like any other, which the operator can take down for good', async () => {
  const running = await startPage({ values: { SITE_PORT: String(await freePort()) } });
  const { ani, configure, id, link, service, siteId, submit, url } = running;
  const the404 = await whole(link.replace(siteId, 'a'.repeat(26)));
  const policy = new Map(the404[1]).get('content-security-policy');
  for (const { headers } of [await fetch(link), await submit({ c1: 'Siti' }), await submit({})]) {
    const names = ['content-security-policy', 'x-content-type-options', 'cache-control'];
    expect(names.map((name) => headers.get(name))).toEqual([policy, 'nosniff', 'no-store']);
  }
  expect((await fetch(`${url}/site/${siteId}/`)).status).toBe(404);
  for (const path of ['rows', 'a/', 'index.html/']) expect(await whole(link + path)).toEqual(the404);
  async function expectClosed() {
    for (const method of ['GET', 'POST'])
      for (const address of [link, link.slice(0, -1)]) expect(await whole(address, method)).toEqual(the404);
  }
  await configure({ published: false });
  await expectClosed();
  await configure({ published: true });

  const { get, post } = await signIn(running);
  expect(await get(`/tables?show=published&q=${link}`)).toMatch(/kas-kelas.*1 row.*Kelas/);
  expect((await post(`/tables/${id}`, { change: 'take-down' })).status).toBe(200);
  await expectClosed();
  await service.delete(ani, id);
  await service.restore(ani, 'kas-kelas');
  await expect(configure({ published: true })).rejects.toThrow('operator');
  await expectClosed();
  expect(await get('/tables?show=takenDown')).toContain('kas-kelas');
  expect(await get('/audit')).toContain('Take a table&#39;s page down');

  await post(`/tables/${id}`, { change: 'allow' });
  await expectClosed();
  await configure({ published: true });
  expect((await fetch(link)).status).toBe(200);
});
