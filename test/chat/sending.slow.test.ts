import { expect, test, vi } from 'vitest';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { SentMessages } from '../../src/channels/whatsapp/sent.ts';
import { startLinkedBot } from '../support/linked-bot.ts';

const until = (check) => vi.waitUntil(check, 20_000);

test('a message stays until it is acknowledged, and a rejected one is dropped and explained once', async () => {
  const { wa, ani, kelas, sql, lines } = await startLinkedBot();
  const isEmpty = () => sql('SELECT 1 FROM outbox').length === 0;
  wa.faults.withholdAcks = true;
  await wa.say(ani, kelas, '/help');
  const first = await wa.nextSent();
  expect(isEmpty()).toBe(false);
  wa.faults.withholdAcks = false;
  wa.dropSocket();
  expect((await wa.nextSent()).id).toBe(first.id);
  await until(isEmpty);

  wa.faults.ackError = 463;
  await wa.say(ani, kelas, '/help');
  await wa.say(ani, kelas, '/help');
  await until(() => wa.rejected.length === 2 && isEmpty());
  expect(lines.filter((line) => line.includes('(463)'))).toHaveLength(1);
});

test('a long, slow answer has a reaction, a mention and one quote, and files go out', async () => {
  const { wa, ani, kelas, gateway, ask } = await startLinkedBot();
  const reaction = async () =>
    (await wa.nextSent(({ message }) => message.reactionMessage, 20_000)).message.reactionMessage;
  const working = reaction();
  gateway.script(() => working.then(() => `**Halo** @Ani \`@Ani\`\n\n${'kata '.repeat(1000)}`));
  const { id } = await wa.say(ani, kelas, 'halo', { mentionBot: true });
  expect(await working).toMatchObject({ text: '⏳', key: { id } });
  const part = async () => (await wa.nextSent(({ text }) => text)).message.extendedTextMessage;
  const [first, second] = [await part(), await part()];
  expect(first.text).toContain(`*Halo* @${ani.lid.split('@')[0]} \`@Ani\``);
  expect(first.contextInfo).toMatchObject({ stanzaId: id, mentionedJid: [ani.lid] });
  expect(second.contextInfo?.stanzaId).toBeFalsy();
  expect((await reaction()).text).toBe('');

  await ask(ani, kelas, '/ws new demo');
  await ask(ani, kelas, '/ws write a.txt\nisi file');
  await wa.say(ani, kelas, '/ws send a.txt');
  const { message } = await wa.nextSent((sent) => sent.message.documentMessage);
  expect(message.documentMessage.fileName).toBe('a.txt');
  expect(String(await wa.media.read(message)).trim()).toBe('isi file');
});

test('the copy of a sent message is given only to its own chat', () => {
  const sent = new SentMessages(new Database(':memory:', MIGRATIONS));
  sent.keep('1@lid', 'A', { conversation: 'halo' });
  expect(sent.find(['1@lid'], 'A').conversation).toBe('halo');
  expect(sent.find(['2@lid'], 'A')).toBeUndefined();
});
