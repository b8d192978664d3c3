import { expect, test } from 'vitest';
import { Playground } from '../../src/channels/playground/channel.ts';
import { startBot } from '../support/bot.ts';

const OWNER = '6281234567890';

/** The bot's parts, with a channel that declares only `declared` in WhatsApp's place. */
async function withChannel(declared) {
  const { parts } = (await startBot({ OWNER_NUMBERS: `+${OWNER}` })).bot;
  if (declared)
    parts.channels.set('whatsapp', Object.assign(new Playground(), { isOperatorsOwn: undefined }, declared));
  return parts;
}

test.for([
  [{ isOperatorsOwn: true }, '6285550001111', 'admitted'],
  [{}, '6285550001111', 'admission-unknown'],
  [undefined, '6285550001111', 'admission-unknown'],
  [{}, OWNER, 'admitted'],
])('on a channel without a directory that declares %j, %s is %s', async ([declared, phone, verdict]) => {
  const { people, chats, admission } = await withChannel(declared);
  const person = people.resolve('whatsapp', { addresses: [phone], phone });
  expect(await admission.judge(chats.privateWith(person, phone), person)).toBe(verdict);
  expect(await admission.judge(chats.group('whatsapp', { address: 'klub' }), person)).toBe(verdict);
});

test('owners are told in private, at the address that the channel gives', async () => {
  const sent = [];
  const { outbox, channels } = await withChannel({ send: async (message) => void sent.push(message) });
  expect(outbox.reachesOwners).toBe(false);

  channels.get('whatsapp').addressOf = (phone) => `tel:${phone}`;
  expect(outbox.reachesOwners).toBe(true);
  outbox.notifyOwners({ id: 'Halo', en: 'Hello' });
  await expect
    .poll(() => sent, { timeout: 10_000 })
    .toMatchObject([{ chat: { kind: 'private', address: `tel:${OWNER}` }, content: { text: 'Hello' } }]);
});
