import { getBinaryNodeChild } from '@whiskeysockets/baileys';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withoutStaleKeyHolders } from '../../../../src/channels/whatsapp/patches/sender-keys.ts';
import { bareSocket, pairAuth } from '../../../support/whatsapp/client.ts';
import { node, startWhatsAppServer } from '../../../support/whatsapp/server.ts';

test.for([
  ['our key store', withoutStaleKeyHolders, true],
  ["Baileys' own ways", (keys) => keys, false],
])('with %s, a phone asks again while another reply is being encrypted', async ([, guard, bringsKey]) => {
  const wa = await startWhatsAppServer();
  onTestFinished(wa.close);
  const ani = wa.addPerson({ name: 'Ani' });
  const group = wa.addGroup({ subject: 'Kelas', members: [ani] });
  const { creds, keys } = await pairAuth(wa);
  const writes = vi.spyOn(keys, 'set');
  const socket = bareSocket(
    wa,
    { creds, keys: guard(keys) },
    {
      // Baileys calls this between reading and writing the list of who holds the key.
      async patchMessageBeforeSending(message) {
        if (message.extendedTextMessage?.text !== 'dua') return message;
        const attrs = { id: 'FIRST', type: 'retry', from: group.jid, participant: ani.lid };
        wa.sendNode(node('receipt', attrs, [node('retry', { count: 1, id: 'FIRST' })]));
        await vi.waitFor(
          () => expect(writes).toHaveBeenCalledWith({ 'sender-key-memory': { [group.jid]: null } }),
          20_000,
        );
        return message;
      },
    },
  );
  await wa.waitUntilOnline();
  const send = (text, messageId) => socket.sendMessage(group.jid, { text, linkPreview: null }, { messageId });
  const stanzas = () => wa.received.filter(({ tag }) => tag === 'message');

  await send('satu', 'FIRST');
  await send('dua', 'SECOND');
  await wa.until(() => stanzas().length === 3);
  await send('tiga', 'THIRD');
  await wa.until(() => stanzas().length === 4);

  expect(stanzas().map((stanza) => [stanza.attrs.id, Boolean(getBinaryNodeChild(stanza, 'participants'))])).toEqual([
    ['FIRST', true],
    ['SECOND', false],
    ['FIRST', bringsKey],
    ['THIRD', false],
  ]);
});
