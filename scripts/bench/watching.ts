// 300 phones watch a table of the real process, while the chat and then each of them adds a row.
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PACKAGE_ROOT } from '../../src/base/installation.ts';
import { visit } from '../../test/support/visitor.ts';
import { Child } from './child.ts';
import { SETTLED } from './linked-bot.ts';
import { freePort } from './loopback.ts';
import { type Comparison, inTempDir, timed, withinLimit } from './measure.ts';

const PHONES = 300;
const ROWS = 100;
const CHANGES = 5;
const TOKEN = 'a-token-for-the-benchmark';

interface Phone {
  /** Resolves once the stream has brought this text. */
  hears(text: string): Promise<void>;
  add(name: string): Promise<Response>;
}

export function benchWatching(): Promise<Comparison[]> {
  return inTempDir(async (home) => {
    const PORT = String(await freePort());
    const env = { PORT, WA_ENABLED: 'false', CONFIG_TOKEN: TOKEN, SERVER_MEMORY: '512', USER_REQUESTS_PER_MINUTE: '0' };
    const bot = new Child(['sh', join(PACKAGE_ROOT, 'scripts/start.sh')], home, env);
    try {
      await bot.waitFor(SETTLED);
      return await measure(bot, `http://127.0.0.1:${PORT}`);
    } finally {
      await bot.stop();
    }
  });
}

async function measure(bot: Child, url: string): Promise<Comparison[]> {
  const say = async (text: string): Promise<string> => {
    const body = JSON.stringify({ from: 'ani', group: 'kelas', text });
    const headers = { authorization: `Bearer ${TOKEN}` };
    return (await fetch(`${url}/api/playground`, { method: 'POST', headers, body })).text();
  };
  const rows = Array.from({ length: ROWS }, (_, n) => `Teman ${n} | 15000`).join('\n');
  for (const text of ['/ws new kas', '/ws write index.html\n<h1>Kas</h1>', '/table new kas nama jumlah:money'])
    await say(text);
  for (const text of ['/table attach kas', '/table allow kas add anyone', `/table add kas ${rows}`]) await say(text);
  const site = url + /\/site\/\w+\//.exec(await say('/ws publish'))?.[0];
  await connect(site);

  const before = bot.memory().own;
  const phones: Phone[] = [];
  while (phones.length < PHONES) phones.push(await connect(site));
  const reachAll = (name: string, change: () => Promise<unknown>): Promise<number> =>
    timed(() => Promise.all([change(), ...phones.map((phone) => phone.hears(`"${name}"`))]));
  const times: number[] = [];
  for (let round = 0; round < CHANGES; round++) {
    await sleep(500);
    times.push(await reachAll(`Baru ${round}`, () => say(`/table add kas Baru ${round} | 1000`)));
  }
  const grown = bot.memory().own - before;

  // A vote: 30 rows a second, and the time that the last one takes.
  for (const [index, phone] of phones.entries()) await Promise.all([phone.add(`Suara ${index}`), sleep(33)]);
  const afterVote = await reachAll('Akhir', () => say('/table add kas Akhir | 1000'));
  return [
    withinLimit(`A change reaches ${PHONES} phones, the slowest of ${CHANGES}`, 'ms', Math.max(...times), 1000),
    withinLimit('The same, right after each phone has voted', 'ms', afterVote, 1000),
    withinLimit(`Memory for ${PHONES} watching phones`, 'MiB', grown, 30),
  ];
}

async function connect(site: string): Promise<Phone> {
  const { key, api } = await visit(site);
  const request = get(`${site}_haikaru/tables/_watch?table=kas&key=${key}`, { agent: false });
  const [stream] = (await once(request, 'response')) as [IncomingMessage];
  if (stream.statusCode !== 200) throw new Error(`A stream was refused with status ${stream.statusCode}.`);
  let received = '';
  // The bot's end cuts it off.
  stream.setEncoding('utf8').on('error', () => undefined);
  stream.on('data', (text: string) => {
    received += text;
  });
  const hears = async (text: string): Promise<void> => {
    while (!received.includes(text)) await once(stream, 'data', { signal: AbortSignal.timeout(30_000) });
    received = '';
  };
  await hears(`"Teman ${ROWS - 1}"`);
  return { hears, add: (name) => api('tables/kas', { verb: 'add', values: [['nama', name]] }) };
}
