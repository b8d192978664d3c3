import { makeEventBuffer } from '@whiskeysockets/baileys';
import { expect, test } from 'vitest';
import { keepOriginals } from '../../../../src/channels/whatsapp/patches/originals.ts';
import { baileysLogger } from '../../../../src/channels/whatsapp/patches/quiet.ts';
import { capturedLog } from '../../../support/basics.ts';

function afterBufferedDeletion(prepare) {
  const ev = makeEventBuffer(baileysLogger(capturedLog().log));
  prepare({ ev });
  const seen = [];
  ev.on('messages.upsert', ({ messages }) => seen.push(...messages.map(({ message }) => message)));
  ev.on('messages.update', (updates) => seen.push(...updates.map(({ update }) => update)));
  const key = { remoteJid: '120@g.us', id: 'M1' };
  ev.buffer();
  ev.emit('messages.upsert', { type: 'append', messages: [{ key, message: { conversation: 'halo' } }] });
  ev.emit('messages.update', [
    { key, update: { message: null } },
    { key: { ...key, id: 'M2' }, update: { status: 0 } },
  ]);
  ev.flush();
  return seen;
}

test("Baileys' buffer no longer overwrites a message, and other updates still pass", () => {
  expect(afterBufferedDeletion(() => {})).toEqual([null, { status: 0 }]);
  expect(afterBufferedDeletion(keepOriginals)).toEqual([{ conversation: 'halo' }, { status: 0 }]);
});
