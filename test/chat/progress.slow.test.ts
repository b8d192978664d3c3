import { expect, test } from 'vitest';
import { workspaceCalls } from '../support/gateway.ts';
import { startLinkedProcess } from '../support/linked-process.ts';

test('WhatsApp gets one progress message, which stops saying "working" after the answer or a crash', async () => {
  const { wa, gateway, restart } = await startLinkedProcess();
  const ani = wa.addPerson({ name: 'Ani' });
  const kelas = wa.addGroup({ subject: 'Kelas', admins: [ani], members: [] });
  const next = (part) => wa.nextSent(({ text }) => text.includes(part), 40_000);
  const building = (name) => ({ ...workspaceCalls({ action: 'new', name }), content: 'About **two** minutes' });
  async function expectLastEdit({ id }) {
    const { attrs, message } = await wa.nextSent((sent) => sent.message.protocolMessage?.key.id === id, 40_000);
    expect(attrs.edit).toBe('1');
    expect(message.protocolMessage.editedMessage.extendedTextMessage.text).toBe('About *two* minutes');
  }

  const progress = next('working');
  gateway.script(building('toko'), () => progress.then(() => 'Ready'));
  await wa.say(ani, kelas, 'a shop', { mentionBot: true });
  expect((await progress).text).toBe('About *two* minutes\n\n⏳ Still working (step 1)…');
  await expectLastEdit(await progress);

  gateway.script(building('kuis'), () => new Promise(() => undefined), 'Going on');
  await wa.say(ani, kelas, 'a quiz', { mentionBot: true });
  const orphan = await next('working');
  await restart();
  await expectLastEdit(orphan);
  await wa.say(ani, kelas, 'lanjut', { mentionBot: true });
  await next('Going on');
  expect(JSON.stringify(gateway.requests.at(-1).messages.at(-1))).toMatch(/a quiz.*making the workspace kuis/);
  expect(wa.sent.filter(({ text }) => text === 'Ready')).toHaveLength(1);
}, 120_000);
