import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startBot } from '../../support/bot.ts';
import { stopClockAt } from '../../support/clock.ts';
import { visit } from '../../support/visitor.ts';
import { browserAt, linkIn } from './setup.ts';

const KELAS = { group: 'Kelas', admin: true };
const MINUTE = 60_000;
const skip = (ms) => stopClockAt(new Date(Date.now() + ms).toISOString());

async function setUp() {
  const bot = await startBot();
  async function publish(name, where = KELAS) {
    await bot.say('Ani', `/table new ${name} nama`, where);
    return linkIn(await bot.say('Ani', `/table publish ${name}`, where), bot.url);
  }
  const site = await publish('kas');
  const linkFor = async (who, to = site) => linkIn(await bot.say(who, `/login ${to}`), bot.url);
  async function signedIn(who, to = site) {
    const browser = await browserAt(to);
    await browser.signIn(await linkFor(who, to));
    return browser;
  }
  return { ...bot, site, id: site.split('/').at(-2), publish, linkFor, signedIn };
}

test('a link outlasts previews, and then signs one browser in to one site', async () => {
  const { site, publish, linkFor } = await setUp();
  const other = await publish('piket');
  const link = await linkFor('Budi');
  const [budi, late, elsewhere] = await Promise.all([site, site, other].map(browserAt));

  expect(await (await fetch(link)).text()).not.toContain('Budi');
  await fetch(link, { method: 'HEAD' });
  const page = await budi.open(link);
  expect(page.headers.get('x-frame-options')).toBe('DENY');
  expect(page.headers.get('cache-control')).toBe('no-store');
  expect(await page.text()).toContain('Sign in as Budi');
  expect(await budi.name()).toBeUndefined();
  expect((await elsewhere.open(link.replace(site, other))).status).toBe(410);

  const lateForm = await late.formAt(link);
  await budi.signIn(link);
  await late.post(lateForm);
  expect(await Promise.all([budi, late, elsewhere].map(({ name }) => name()))).toEqual(['Budi', undefined, undefined]);
  expect((await late.open(link)).status).toBe(410);
  expect(new URL((await budi.open(link)).headers.get('location'), link).href).toBe(site);
});

test("a stranger's link or a page's script signs nobody else in, and replaces no sign-in", async () => {
  const { site, linkFor, signedIn } = await setUp();
  const link = await linkFor('Budi');
  const [victim, budi, ani] = await Promise.all([browserAt(site), browserAt(site), signedIn('Ani')]);

  // All that the site's own script could do with its visitor's key.
  expect(await (await victim.open(`${link}?key=${victim.key}`)).text()).not.toContain('proof');
  await victim.post(`${link}?key=${victim.key}`);
  const form = await budi.formAt(link);
  form.searchParams.set('key', victim.key);
  await victim.post(form);
  expect((await victim.post(link)).status).toBe(403);
  expect(await victim.name()).toBeUndefined();

  expect((await ani.open(link)).status).toBe(409);
  expect(await ani.name()).toBe('Ani');
  await ani.post(await ani.formAt(link));
  await ani.signIn(link);
  expect(await ani.name()).toBe('Budi');
});

test('a group gets no link, and an outsider cannot tell a site from none', async () => {
  const { say, id, site, publish, sql } = await setUp();
  expect(await say('Budi', `/login ${id}`, { group: 'Kelas' })).toMatch(new RegExp(`private chat:\n/login ${id}$`));
  const own = await publish('rahasia', {});
  const unknown = await say('Budi', `/login ${'a'.repeat(26)}`);
  expect(unknown).toContain("can't find that site");
  expect(await say('Budi', `/login ${own}`)).toBe(unknown);
  expect(await say('Citra', '/login')).toContain('Which site?');
  expect(sql('SELECT * FROM login_links')).toEqual([]);

  expect(await say('Ani', `/masuk ${own.toUpperCase()}`)).toContain(new URL(own).pathname);
  // Without an id: the last one posted in a chat of theirs.
  expect(await say('Budi', '/login')).toContain(new URL(site).pathname);
  await say('Ani', '/table unpublish kas', KELAS);
  expect(await say('Budi', `/login ${id}`)).toBe(unknown);
});

test('the code reaches no file, no model and no log, and a group that sees it ends it', async () => {
  const { say, site, linkFor, gateway, home, lines } = await setUp();
  const link = await linkFor('Budi');
  const code = link.split('/').at(-1);
  const budi = await browserAt(site);
  gateway.otherwise = 'It signs you in.';
  await say('Budi', `what is ${link} for?`);
  expect((await budi.open(link)).status).toBe(200);
  await say('Budi', `look: ${link}`, { group: 'Kelas' });
  expect((await budi.open(link)).status).toBe(410);

  const folder = dirname(home.database);
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.name.startsWith('haikaru.db'));
  const stored = files.map(({ name }) => readFileSync(join(folder, name), 'latin1')).join();
  for (const text of [stored, JSON.stringify(gateway.requests)]) {
    expect(text).toContain('_haikaru/login/');
    expect(text.includes(code)).toBe(false);
  }
  expect(lines.join()).not.toContain(code);
});

test('links and sign-ins expire, and a new link ends the last', async () => {
  const { site, linkFor, signedIn, bot, sql } = await setUp();
  const [ani, budi] = [await signedIn('Ani'), await browserAt(site)];
  const [first, second] = [await linkFor('Budi'), await linkFor('Budi')];
  expect((await budi.open(first)).status).toBe(410);
  skip(9 * MINUTE);
  const form = await budi.formAt(second);
  skip(2 * MINUTE);
  await budi.post(form);
  expect(await budi.name()).toBeUndefined();

  skip(29 * 1440 * MINUTE);
  expect(await ani.name()).toBe('Ani');
  skip(1440 * MINUTE);
  expect(await ani.name()).toBeUndefined();

  // The clean-up distrusts a clock that has jumped.
  vi.useRealTimers();
  sql('UPDATE login_links SET expires_at = 1');
  sql('UPDATE sign_ins SET expires_at = 1');
  await signedIn('Citra');
  await bot.cleanUp();
  expect(sql('SELECT 1 FROM sign_ins UNION ALL SELECT 1 FROM login_links')).toHaveLength(1);
});

test("signing out, /logout and /forget me end one person's sign-ins, and 20 is the most", async () => {
  const { say, site, linkFor, signedIn, sql } = await setUp();
  const ani = await signedIn('Ani');
  const browsers = [];
  for (let count = 0; count < 21; count++) browsers.push(await signedIn('Budi'));
  const [oldest, phone, laptop] = browsers;
  expect([await oldest.name(), await phone.name()]).toEqual([undefined, 'Budi']);
  expect((await phone.api('login', {})).status).toBe(200);
  expect([await phone.name(), await laptop.name()]).toEqual([undefined, 'Budi']);

  for (const command of ['/logout', '/forget me']) {
    const budi = await signedIn('Budi');
    const link = await linkFor('Budi');
    await say('Budi', command);
    expect(await budi.name()).toBeUndefined();
    expect((await (await browserAt(site)).open(link)).status).toBe(410);
    expect(sql('SELECT 1 FROM sign_ins')).toHaveLength(1);
  }
  expect(await ani.name()).toBe('Ani');
});

test('with WhatsApp off, the page says what to type', async () => {
  const { site, id } = await setUp();
  const page = await (await browserAt(site)).open(`${site}_haikaru/login`);
  expect(await page.text()).toContain(`<code>/login ${id}</code>`);
});

test('a page gets a name, and no number even from someone who goes by theirs', async () => {
  const { site, signedIn } = await setUp();
  const meOf = async (who) => (await visit(site, (await signedIn(who)).cookie)).boot.me;
  expect(await meOf('Budi 081234567890')).toEqual({ name: 'Budi' });
  expect(await meOf('+6281234567891')).toEqual({ name: 'member' });
  expect((await visit(site)).boot.me).toBeUndefined();
});
