import { devices } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { restore } from '../../../src/operator/console/data.ts';
import { startBot } from '../../support/bot.ts';
import { startBrowser } from '../../support/browser.ts';
import { startLinkedBot } from '../../support/linked-bot.ts';
import { browserAt, linkIn } from './setup.ts';

const PAGE = `<!doctype html><button onclick="haikaru.signIn()">in</button><button onclick="haikaru.signOut()">out</button>
<output></output><script>document.querySelector('output').textContent = JSON.stringify(haikaru.me)</script>`;

async function setUp() {
  const bot = await startLinkedBot(({ ani }) => ({ OWNER_NUMBERS: ani.phone, WHO_MAY_USE: 'everyone' }));
  const { ask, ani, kelas, url } = bot;
  await ask(ani, kelas, '/ws new kas');
  await ask(ani, kelas, `/ws write index.html\n${PAGE}`);
  const site = linkIn(await ask(ani, kelas, '/ws publish'), url);
  return { ...bot, site, id: site.split('/').at(-2) };
}

test('a phone goes from signIn() through WhatsApp to haikaru.me, and out again', async (context) => {
  const browser = await startBrowser(context);
  const { wa, ask, budi, site, id, url } = await setUp();
  const page = await (await browser.newContext(devices['Pixel 7'])).newPage();
  const me = (text) => page.locator('output', { hasText: text }).textContent();
  await page.goto(site);
  expect(await me('null')).toBe('null');

  // The last step, to WhatsApp itself, is read and not taken.
  let chat;
  await page.route('**/_haikaru/login', async (route) => {
    chat = new URL((await route.fetch({ maxRedirects: 0 })).headers().location);
    await route.fulfill({ body: 'WhatsApp' });
  });
  await page.getByText('in', { exact: true }).tap();
  await page.getByText('WhatsApp').waitFor();
  await page.unrouteAll();
  expect(chat.href).toBe(`https://wa.me/${wa.bot.phone}?text=%2Flogin%20${id}`);

  const link = linkIn(await ask(budi, undefined, chat.searchParams.get('text')), url);
  await page.goto(link);
  await page.getByRole('button', { name: 'Sign in as Budi' }).tap();
  expect(await me('Budi')).toBe('{"name":"Budi"}');
  expect(await page.evaluate(() => [location.href, document.referrer])).toEqual([site, '']);

  await page.getByText('out', { exact: true }).tap();
  expect(await me('null')).toBe('null');
});

test('only a current, unblocked member of the group is signed in', async () => {
  const { wa, ask, say, sql, ani, budi, kelas, site, id, url } = await setUp();
  const stranger = wa.addPerson({ name: 'Citra' });
  const unknown = await ask(stranger, undefined, `/login ${'a'.repeat(26)}`);
  expect(await ask(stranger, undefined, `/login ${id}`)).toBe(unknown);
  // A playground person whose name is a member's address.
  expect(await say(budi.lid, `/login ${id}`)).toBe(unknown);

  await wa.say(budi, undefined, `/login ${id}`);
  const reply = await wa.nextSent((sent) => sent.text);
  const link = linkIn(reply.text, url);
  await ask(budi, undefined, '/ping', { quote: reply });
  const stored = [
    ...sql('SELECT text FROM messages UNION ALL SELECT text FROM quotes').map(({ text }) => text),
    ...sql('SELECT message FROM whatsapp_sent').map(({ message }) => Buffer.from(message).toString()),
  ];
  expect(stored.filter((text) => text.includes('/login/••••'))).toHaveLength(2);
  expect(stored.join()).not.toContain(link.split('/').at(-1));

  const phone = await browserAt(site);
  await phone.signIn(link);
  const queries = kelas.metadataQueries;
  expect(await phone.name()).toBe('Budi');
  expect(kelas.metadataQueries).toBe(queries);

  await ask(ani, undefined, `/block +${budi.phone}`);
  expect(await phone.name()).toBeUndefined();
  await ask(ani, undefined, `/unblock +${budi.phone}`);
  expect(await phone.name()).toBe('Budi');

  const unused = linkIn(await ask(budi, undefined, `/login ${id}`), url);
  kelas.remove(budi);
  await vi.waitUntil(() => sql('SELECT 1 FROM sign_ins').length === 0, 20_000);
  expect(await phone.name()).toBeUndefined();
  expect((await phone.open(unused)).status).toBe(410);
});

test('a sign-in survives a restart, and a restore revives none', async () => {
  const first = await startBot();
  await first.say('Ani', '/table new kas nama');
  const site = linkIn(await first.say('Ani', '/table publish kas'), first.url);
  const ani = await browserAt(site);
  await ani.signIn(linkIn(await first.say('Ani', '/login'), first.url));
  const link = linkIn(await first.say('Ani', '/login'), first.url);
  await first.stop();

  async function startAgain() {
    const bot = await startBot({}, { dir: first.dir });
    const browser = await browserAt(linkIn(site, bot.url), ani.cookie);
    return { ...bot, name: await browser.name(), link: await (await browser.open(linkIn(link, bot.url))).text() };
  }
  const { bot, stop, ...restarted } = await startAgain();
  expect(restarted.name).toBe('Ani');
  expect(restarted.link).toContain('Sign in as Ani');
  await bot.backups.take('manual');
  await restore('1 confirm', { bot, whileStopped: (work) => stop().then(work) });

  const restored = await startAgain();
  expect(restored.name).toBeUndefined();
  expect(restored.link).toContain('no longer works');
});

test.for(['is blocked', 'leaves'])('an open stream gets no more rows once its member %s', async (how) => {
  const { ask, ani, budi, kelas, site, id, url } = await setUp();
  for (const command of ['new iuran nama', 'allow iuran read members', 'attach iuran'])
    await ask(ani, kelas, `/table ${command}`);
  async function watch(member) {
    const phone = await browserAt(site);
    await phone.signIn(linkIn(await ask(member, undefined, `/login ${id}`), url));
    const events = (await phone.api('tables/_watch?table=iuran')).body.pipeThrough(new TextDecoderStream()).getReader();
    let seen = '';
    return async (wanted) => {
      while (!wanted.test(seen)) {
        const { value, done } = await events.read();
        expect(done).toBe(false);
        seen += value;
      }
      return seen;
    };
  }
  const [anis, budis] = [await watch(ani), await watch(budi)];
  await ask(ani, kelas, '/table add iuran Sebelum');
  await budis(/Sebelum/);

  if (how === 'leaves') kelas.remove(budi);
  else await ask(ani, undefined, `/block +${budi.phone}`);
  await ask(ani, kelas, '/table add iuran Sesudah');
  await anis(/Sesudah/);
  expect(await budis(/Sebelum.*("denied"|"reset":true)/s)).not.toContain('Sesudah');
});
