import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toolCalls } from '../support/gateway.ts';
import { startLinkedBot } from '../support/linked-bot.ts';

const SPELLINGS = [
  ({ phone }) => phone,
  ({ phone }) => `+${phone.slice(0, 2)} ${phone.slice(2, 5)}-${phone.slice(5, 9)}-${phone.slice(9)}`,
  ({ phone }) => `0${phone.slice(2)}`,
  ({ phone }) => `https://wa.me/${phone}`,
  ({ jid }) => jid,
  ({ lid }) => lid,
  ({ lid }) => `@${lid.split('@')[0]}`,
];
const FORMS = ['text', 'mention', 'quote', 'file name', 'workspace', 'memory'];

const step = fc.record({
  from: fc.nat(2),
  chat: fc.nat(2),
  about: fc.nat(3),
  spelling: fc.nat(SPELLINGS.length - 1),
  form: fc.constantFrom(...FORMS),
  addressed: fc.boolean(),
});

test("D4, A5: no request holds a member's number, or anything from another chat", async () => {
  const { wa, gateway, sql } = await startLinkedBot({
    WHO_MAY_USE: 'everyone',
    USER_DAILY_TOKENS: '0',
    GROUP_DAILY_TOKENS: '0',
    TOTAL_DAILY_TOKENS: '0',
  });
  let serial = 0;
  let checked = 0;
  const run = async (steps) => {
    // The last never writes, and one is named by their own number.
    const people = [0, 1, 2, 3].map((index) => {
      const phone = `${index === 1 ? '4479' : '6281'}${String(++serial * 7919 + 31415926).padStart(8, '0')}`;
      return wa.addPerson({ name: index === 2 ? `+${phone}` : 'Budi', phone });
    });
    const groups = [0, 1].map(() => wa.addGroup({ subject: `Info ${people[3].phone}`, admins: people }));
    for (const group of groups) group.announce();
    await wa.waitUntilDelivered();
    const markers = new Set();
    for (const { from, chat, about, spelling, form, addressed } of steps) {
      const [sender, group, subject] = [people[from], groups[chat], people[about]];
      const marker = `penanda${'abcdef'[group ? chat : 2 + from]}`;
      markers.add(marker);
      const text = `${marker} ${SPELLINGS[spelling](subject)} tolong`;
      const calls = [
        ['search_history', { query: 'tolong' }],
        ['workspace', { action: 'list' }],
      ];
      if (form === 'workspace')
        calls.push(
          ['workspace', { action: 'new', name: group ? 'proyek' : marker }],
          ['workspace', { action: 'write', path: 'a', content: text }],
          ['workspace', { action: 'read', path: 'a' }],
        );
      if (form === 'memory') calls.push(['memory', { action: 'save', text }]);
      gateway.otherwise = ({ messages, tools }) =>
        !tools?.length || messages.at(-1).role === 'tool' ? `ok ${marker}` : toolCalls(...calls);

      const start = gateway.requests.length;
      const options = { mentionBot: addressed, plaintext: true };
      if (form === 'mention') options.mentions = [subject];
      if (form === 'quote') options.quote = await wa.say(sender, group, `${text} dulu`, { plaintext: true });
      const content =
        form === 'file name' ? await wa.media.document(Buffer.from('x'), { fileName: `${text}.txt` }) : text;
      const { id } = await wa.say(sender, group, content, options);
      await wa.until(() => sql('SELECT 1 FROM messages WHERE external_id = ?', id).length);
      await expect
        .poll(() => sql("SELECT 1 FROM messages WHERE state IN ('waiting', 'running')"), { timeout: 30_000 })
        .toEqual([]);

      for (const { messages } of gateway.requests.slice(start)) {
        // The calls' arguments are this test's own words, so they are left out.
        const body = JSON.stringify(messages.map((message) => message.content));
        const digits = body.replace(/[ +-]/g, '');
        for (const person of people)
          for (const id of [person.phone.slice(2), person.lid.split('@')[0]]) expect(digits).not.toContain(id);
        expect([...markers].filter((other) => body.includes(other))).toEqual([marker]);
        checked += 1;
      }
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 20 }), run), {
    seed: 6,
    numRuns: 12,
    endOnFailure: true,
  });
  expect(checked).toBeGreaterThan(200);
});
