import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { startReceivingBot, until } from './receiving-setup.ts';

const PHOTO = randomBytes(2000);

test('only photos in admitted chats are fetched ahead, and view-once ones are not even stored', async () => {
  const { wa, ani, budi, kelas, sql, media, operator } = await startReceivingBot();
  await wa.say(wa.addPerson({ name: 'Eka' }), undefined, await wa.media.image(PHOTO));
  await wa.say(budi, kelas, await wa.media.document(PHOTO));
  const once = await wa.say(budi, kelas, { viewOnceMessageV2: { message: await wa.media.image(PHOTO) } });
  await wa.say(ani, kelas, 'apa ini', { quote: once });
  const photo = await wa.media.image(PHOTO);
  await wa.say(budi, kelas, photo);
  await until(() => media().length > 0);
  expect(await operator('/ignored')).toContain('view-once');
  expect(wa.media.downloads).toEqual([photo.imageMessage.directPath]);
  expect(sql('SELECT kind FROM attachments ORDER BY id').map(({ kind }) => kind)).toEqual([
    'image',
    'document',
    'image',
  ]);
});

test('an album and a redelivered request get one turn each', async () => {
  const { wa, budi, gateway, media, ask } = await startReceivingBot();
  gateway.script('album', 'lagi');
  const album = await wa.say(budi, undefined, { albumMessage: { expectedImageCount: 3 } });
  const messageContextInfo = { messageAssociation: { associationType: 1, parentMessageKey: album.key } };
  for (const id of ['A', 'B', 'C']) {
    await wa.say(
      budi,
      undefined,
      { ...(await wa.media.image(Buffer.concat([PHOTO, Buffer.from(id)]))), messageContextInfo },
      { id },
    );
  }
  await wa.nextSent(({ text }) => text === 'album');
  await wa.redeliver('A');
  await wa.redeliver('A', { sameCiphertext: true });
  expect(await ask(budi, undefined, 'sudah?')).toBe('lagi');
  await until(() => media().length === 3);
  expect([gateway.requests.length, wa.media.downloads.length]).toEqual([2, 3]);
});

test('a file comes in whole or not at all, and an expired one is asked for once', async () => {
  const { wa, budi, kelas, ask } = await startReceivingBot();
  const file = (fileName, fault) =>
    wa.media.document(Buffer.from(`isi ${fileName}`), { fileName, fault, caption: '/ws import' });
  await ask(budi, kelas, '/ws new tugas');
  expect(await ask(budi, kelas, await file('cut.txt', 'cut'))).toContain('did not download intact');
  expect(await ask(budi, kelas, await file('gone.txt', '404'), { id: 'GONE' })).toContain('no longer has that file');
  expect(await ask(budi, kelas, await file('old.txt', 'expired'), { id: 'OLD' })).toContain('old.txt');
  expect(await ask(budi, kelas, '/ws read old.txt')).toContain('isi old.txt');
  expect(await ask(budi, kelas, '/ws files')).not.toMatch(/cut|gone/);
  expect([wa.media.reuploads, wa.logins]).toEqual([['GONE', 'OLD'], 1]);
});
