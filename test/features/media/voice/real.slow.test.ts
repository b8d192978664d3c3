import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readOggOpus } from '../../../../src/features/media/voice/ogg-opus.ts';
import { findFfmpeg } from '../../../../src/sandbox/runtimes/ffmpeg.ts';
import { requireProgram, tempDir } from '../../../support/basics.ts';
import { startLinkedBot } from '../../../support/linked-bot.ts';
import { PICTURE, recording, startServices } from '../../../support/services.ts';
import { audio, bytesOf, startWithServices } from './setup.ts';

const VOICE_NOTE = { mono: true, seconds: expect.closeTo(2, 0) };

function shapeOf(bytes) {
  const { channels, seconds } = readOggOpus(bytes);
  return { mono: channels === 1, seconds };
}

function tone(extension, seconds = 2) {
  const file = join(tempDir(), `tone.${extension}`);
  execFileSync(findFfmpeg(), ['-v', 'error', '-f', 'lavfi', '-i', `sine=d=${seconds}:r=8000`, file]);
  return readFileSync(file);
}

test('other formats become voice notes in both directions', async (context) => {
  requireProgram(context, findFfmpeg(), 'ffmpeg');
  const { say, send, services, lines } = await startWithServices({ TRANSCRIBE_MAX_MINUTES: '1' });
  for (const bytes of [recording('song.mp3'), ...['m4a', 'aac', 'flac', 'webm'].map((name) => tone(name))]) {
    expect(await say('ani', '/transcribe', audio(bytes, 'audio/mpeg'))).toContain('rapat');
    const sent = Buffer.from(await services.requests.at(-1).body.file.arrayBuffer());
    expect(shapeOf(sent)).toEqual(VOICE_NOTE);
    expect(sent.includes('6281234567890')).toBe(false);
  }
  expect(await say('ani', '/transcribe', audio(tone('mp3', 90)))).toContain('too long');
  expect(await say('ani', '/transcribe', audio(Buffer.from('not a recording')))).toContain("can't play");

  for (const bytes of [recording('song.mp3'), recording('stereo.ogg'), tone('wav')]) {
    services.script(bytes);
    expect((await send('ani', '/say halo')).map(bytesOf).map(shapeOf)).toEqual([VOICE_NOTE]);
  }
  services.script(Buffer.from('<html>Welcome</html>'));
  expect(await say('ani', '/say halo')).toContain('not working right now');
  expect(lines.join('\n')).toContain('could not be made into a voice note');
});

test('bare pcm, which Gemini speaks in, becomes a voice note of the same length', async (context) => {
  requireProgram(context, findFfmpeg(), 'ffmpeg');
  const { send, services } = await startWithServices({ SPEECH_FORMAT: 'pcm' });
  services.script(Buffer.alloc(3 * 24_000 * 2));
  const [note] = (await send('ani', '/say halo')).map(bytesOf);
  expect(services.requests[0].body.response_format).toBe('pcm');
  expect(readOggOpus(note).seconds).toBeCloseTo(3, 1);
});

test('on WhatsApp a quoted voice note is heard once, and the bot sends a voice note and a photo', async () => {
  const services = await startServices();
  const { wa, ani, budi, kelas, ask, gateway, sql } = await startLinkedBot(services.env);
  const voiceNote = (name) => wa.media.put('audio', recording(name), { ptt: true });
  const note = await wa.say(ani, kelas, await voiceNote('note.ogg'));

  // A forged copy in the quote must not put words into Ani's mouth.
  const forged = { ...note, message: await voiceNote('stereo.ogg') };
  expect(await ask(budi, kelas, '/transcribe', { quote: forged })).toBe('🎤 Besok rapat jam tujuh.');
  expect(services.requests[0].body.file.size).toBe(recording('note.ogg').length);
  gateway.script('Jam tujuh.');
  expect(await ask(budi, kelas, 'jam berapa?', { quote: note, mentionBot: true })).toBe('Jam tujuh.');
  expect(gateway.requests[0].messages.at(-1).content).toMatch(/<quote>\[audio #\d+\] 🎤 Besok[^<]+<\/quote>jam/);
  expect(services.requests).toHaveLength(1);

  await wa.say(ani, kelas, { protocolMessage: { type: 0, key: { ...note.key, fromMe: true } } });
  const copies =
    "SELECT 1 FROM quotes WHERE text LIKE '%rapat%' UNION SELECT 1 FROM attachments WHERE transcript != ''";
  await vi.waitUntil(() => sql(copies).length === 0, 10_000);
  expect(sql('SELECT text FROM messages WHERE external_id = ?', note.id)).toEqual([{ text: '' }]);

  await wa.say(budi, kelas, '/say', { quote: await wa.say(ani, kelas, 'selamat pagi') });
  const spoken = (await wa.nextSent(({ message }) => message.audioMessage)).message;
  expect(spoken.audioMessage).toMatchObject({ ptt: true, mimetype: 'audio/ogg; codecs=opus', seconds: 2 });
  expect(await wa.media.read(spoken)).toEqual(recording('note.ogg'));
  expect(services.requests.at(-1).body.input).toBe('selamat pagi');

  await wa.say(budi, kelas, '/gambar kucing');
  expect(await wa.media.read((await wa.nextSent(({ message }) => message.imageMessage)).message)).toEqual(PICTURE);
});
