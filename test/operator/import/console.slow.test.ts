import { expect, test, vi } from 'vitest';
import { toolCalls, toolResults } from '../../support/gateway.ts';
import { startLinkedBot } from '../../support/linked-bot.ts';
import { startLinkedProcess } from '../../support/linked-process.ts';
import { photosIn, plain } from '../../support/pictures.ts';
import { historyOf, reminder, replied, said, writeOld } from './old-files.ts';

const HOUR = 3_600_000;

async function setUp() {
  const { wa, gateway, dir, running } = await startLinkedProcess();
  const ani = wa.addPerson({ name: 'Ani' });
  const budi = wa.addPerson({ name: 'Budi', phone: '60123456789' });
  const kelas = wa.addGroup({ subject: 'Kelas', admins: [ani], members: [budi] });
  gateway.otherwise = 'fine';
  async function ask(from, group, text) {
    await wa.say(from, group, text, { mentionBot: Boolean(group) && !text.startsWith('/') });
    return (await wa.nextSent((sent) => sent.text)).text;
  }
  /** What the model is given for a new message. */
  async function promptFor(from, group) {
    const before = gateway.requests.length;
    await ask(from, group, 'and now?');
    return JSON.stringify(gateway.requests[before].messages);
  }
  const runImport = () => running().ask('import', 'untouched');
  return { wa, gateway, ani, budi, kelas, ask, promptFor, runImport, write: writeOld.bind(null, dir) };
}

test('old chats reach the model before the live ones, without numbers, and are never answered', async () => {
  const { wa, gateway, ani, budi, kelas, ask, promptFor, runImport, write } = await setUp();
  await ask(ani, undefined, 'live words');
  const photo = await plain(40, 40).jpeg().toBuffer();
  const byPhone = [
    said({ ...ani, name: 'Old Name', lid: undefined }, '09.00', 'by phone', photo),
    replied('old reply'),
  ];
  write('history/b.json', historyOf(`${ani.phone}@c.us`, byPhone, Date.now() - 50 * HOUR));
  write('history/a.json', historyOf(ani.lid, [said(ani, '10.00', '/reset by lid')]));
  write('history/c.json', historyOf(`${budi.phone}@c.us`, [said(budi, '10.00', 'private budi')]));
  const gone = { name: '+44 7700 900123', phone: '447700900123', lid: '81234509876543@lid' };
  const chatter = Array.from({ length: 100 }, (_, n) => said(budi, '11.00', `chatter ${n}`));
  const first = said(budi, '10.00', 'kode loker 4417');
  write('history/g.json', historyOf(kelas.jid, [first, ...chatter, said(gone, '12.00', 'call 447700900123')]));
  write('memory/a.json', { chatId: `${ani.phone}@c.us`, memory: '- likes bakso' });
  write('memory/g.json', { chatId: kelas.jid, memory: '- dues on Friday' });
  expect(await runImport()).toContain('messages: 106, photos: 1, memories: 2, reminders: 0');

  const own = await promptFor(ani);
  expect(own).toMatch(/<msg Ani.*by phone.*assistant.*old reply.*by lid.*live words.*likes bakso/);
  expect(await promptFor(budi)).toMatch(/<msg Budi[^>]*>private budi/);
  gateway.otherwise = (request) =>
    toolResults(request).length > 0 ? 'fine' : toolCalls(['view_photo', { id: Number(/image #(\d+)/.exec(own)[1]) }]);
  await ask(ani, undefined, 'that photo?');
  expect(photosIn(gateway.requests.at(-1))).toHaveLength(1);

  gateway.otherwise = (request) =>
    !request.tools
      ? 'a recap'
      : toolResults(request).length > 0
        ? 'fine'
        : toolCalls(['search_history', { query: 'loker' }]);
  const shared = await promptFor(budi, kelas);
  expect(shared).toMatch(/<msg Budi[^>]*>chatter 99.*call \[phone1\].*dues on Friday/);
  expect(shared).not.toMatch(/loker|bakso|private budi/);
  expect(gateway.requests.flatMap(toolResults).join()).toContain('kode loker 4417');
  const summary = await vi.waitUntil(() => gateway.requests.find(({ tools }) => !tools), 20_000);
  expect(JSON.stringify(summary)).toContain('kode loker');

  const everything = JSON.stringify(gateway.requests);
  for (const { phone, lid } of [ani, budi, gone])
    expect(everything).not.toMatch(RegExp(`${phone}|${lid.slice(0, -4)}`));
  expect(wa.sent.filter(({ text }) => text).map(({ text }) => text)).toEqual(Array(5).fill('fine'));
});

test('a turn survives the joining of two imported records that it has already read', async () => {
  const bot = await startLinkedBot({ WHO_MAY_USE: 'everyone' });
  const { ani, budi, kelas } = bot;
  const offline = vi.spyOn(bot.bot.whatsapp, 'isOnline', 'get').mockReturnValue(false);
  const history = [said({ ...budi, lid: undefined }, '10.00', 'by phone'), said(budi, '10.01', 'by lid')];
  writeOld(bot.dir, 'history/g.json', historyOf(kelas.jid, history));
  await bot.bot.importer.run(() => undefined);
  offline.mockRestore();
  bot.gateway.otherwise = 'fine';
  expect(await bot.ask(ani, kelas, 'hai', { mentionBot: true })).toBe('fine');
  expect(bot.sql("SELECT DISTINCT sender_id FROM messages WHERE text LIKE 'by %'")).toHaveLength(1);
});

test('reminders fire once, and nothing erased, cancelled or fired comes back', async () => {
  const { wa, gateway, ani, budi, kelas, ask, promptFor, runImport, write } = await setUp();
  const history = [said(ani, '10.00', 'from ani'), said(budi, '10.01', 'from budi')];
  write('history/g.json', historyOf(kelas.jid, history));
  write('memory/g.json', { chatId: kelas.jid, memory: '- dues on Friday' });
  write('scheduler.json', [
    reminder('a', kelas.jid, 'just missed', -HOUR),
    reminder('b', kelas.jid, 'long ago', -100 * HOUR),
    reminder('c', kelas.jid, 'unwanted', HOUR),
    reminder('d', `${budi.phone}@c.us`, 'for budi', 0),
    { id: 'e', chatId: kelas.jid, type: 'image_generation', payload: { prompt: 'a cat' }, executeAt: Date.now() },
  ]);
  expect(await runImport()).toMatch(/reminders: 4.*will not be sent: 1/s);
  expect((await wa.nextSent(({ text }) => text?.includes('just missed'))).text).not.toContain('@');
  expect([budi.jid, budi.lid]).toContain((await wa.nextSent(({ text }) => text?.includes('for budi'))).chat);
  expect((await wa.nextSent(({ text }) => text === 'fine')).chat).toBe(kelas.jid);
  expect(JSON.stringify(gateway.requests[0])).toContain('Draw this picture: a cat');

  const [, id] = /#(\d+).*unwanted/.exec(await ask(ani, kelas, '/remind list'));
  await ask(ani, kelas, `/remind cancel ${id}`);
  await ask(ani, kelas, '/forget 1');
  await ask(budi, kelas, '/forget me');
  write(
    'history/g.json',
    historyOf(kelas.jid, [...history, said(budi, '10.02', 'more budi'), said(ani, '10.03', 'more ani')]),
  );
  write('memory/b.json', { chatId: budi.lid, memory: '- about budi' });
  expect(await runImport()).toMatch(/messages: 1, photos: 0, memories: 0, reminders: 0.*or a block: 2/s);
  const prompt = await promptFor(ani, kelas);
  expect(prompt).toMatch(/from ani.*more ani/);
  expect(prompt).not.toMatch(/from budi|more budi|dues on Friday/);

  await ask(ani, kelas, '/reset');
  write('history/g.json', historyOf(kelas.jid, [...history, said(ani, '10.04', 'late ani')]));
  expect(await runImport()).toContain('messages: 0');
  expect(await promptFor(ani, kelas)).not.toMatch(/(from|more|late) ani/);
});
