import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { readOggOpus } from '../../../../src/features/media/voice/ogg-opus.ts';
import { toolCalls, toolResults } from '../../../support/gateway.ts';
import { recording } from '../../../support/services.ts';
import { audio, bytesOf, NO_CHAT_AI, startWithServices } from './setup.ts';

describe('reading Ogg Opus', () => {
  test.for([
    ['note.ogg', 1, 2],
    ['stereo.ogg', 2, 2],
    ['long.ogg', 1, 65],
  ])('%s has %i channels and %i seconds', ([name, channels, seconds]) => {
    expect(readOggOpus(recording(name))).toEqual({ channels, seconds: expect.closeTo(seconds, 0) });
  });

  test('a forged length changes nothing', () => {
    const forged = recording('long.ogg');
    for (const { index } of forged.toString('latin1').matchAll(/OggS/g)) forged.fill(0, index + 6, index + 14);
    expect(readOggOpus(forged).seconds).toBeCloseTo(65, 0);
  });

  test('other, cut and chained files are not taken for it, and no damage throws', () => {
    const note = recording('note.ogg');
    const others = [recording('song.mp3'), note.subarray(0, -1), Buffer.concat([note, recording('stereo.ogg')])];
    expect([...others, Buffer.alloc(0)].map(readOggOpus)).toEqual([undefined, undefined, undefined, undefined]);
    fc.assert(
      fc.property(fc.nat(note.length - 1), fc.nat(255), fc.nat(note.length), (at, byte, end) => {
        readOggOpus(
          Buffer.from(note)
            .fill(byte, at, at + 1)
            .subarray(0, end),
        );
      }),
      { seed: 1 },
    );
  });
});

describe('listening', () => {
  test('a voice note is answered, masked, remembered, searchable, and erased with its message', async () => {
    const { say, gateway, services, sql, used } = await startWithServices();
    services.script({ text: 'Telepon aku di 0812-3456-7890 soal wisuda' });
    gateway.script('Oke, [phone1].', toolCalls(['search_history', { query: 'wisuda' }]), 'Soal wisuda.');
    expect(await say('ani', '', audio())).toBe('Oke, 0812-3456-7890.');
    expect(used()).toBe(150 + 110);
    await say('ani', 'tadi aku bilang apa?');

    const [{ key, body }, ...more] = services.requests;
    expect([key, body.model, more]).toEqual(['Bearer key-for-TRANSCRIBE', 'model-for-TRANSCRIBE', []]);
    expect(Buffer.from(await body.file.arrayBuffer())).toEqual(recording('note.ogg'));
    for (const { messages } of gateway.requests) expect(messages[1].content).toContain('🎤 Telepon aku di [phone1]');
    expect(toolResults(gateway.requests[2])[0]).toContain('soal wisuda');
    expect(JSON.stringify(gateway.requests)).not.toContain('3456');

    await say('ani', '/forget me');
    expect(JSON.stringify([sql('SELECT * FROM messages'), sql('SELECT * FROM attachments')])).not.toContain('wisuda');
  });

  test('a voice note that is not for the bot goes nowhere', async () => {
    const { send, services } = await startWithServices();
    expect(await send('ani', '', { ...audio(), group: 'kelas', addressed: false })).toEqual([]);
    expect(services.requests).toEqual([]);
  });

  test('/transcribe needs no chat AI, and names what is wrong with a recording', async () => {
    const { say, services } = await startWithServices({ ...NO_CHAT_AI, TRANSCRIBE_MAX_MINUTES: '1' });
    expect(await say('ani', '/transcribe', audio())).toBe('🎤 Besok rapat jam tujuh.');
    expect(await say('ani', '/transcribe')).toContain('Which voice note?');
    expect(await say('ani', '/transcribe', audio(recording('long.ogg')))).toContain('the most is 1 min');
    expect(services.requests).toHaveLength(1);
    services.script({ text: ' ' }, { words: 'hi' });
    expect(await say('ani', '/transcribe', audio())).toContain('I heard no words');
    expect(await say('ani', '/transcribe', audio())).toContain('not working right now');
  });

  test('when it cannot listen, a bare voice note gets the reason, and a question its answer', async () => {
    const { say, gateway } = await startWithServices({ TRANSCRIBE_MODEL: '' });
    expect(await say('ani', '', audio())).toContain('has to set TRANSCRIBE_MODEL first');
    gateway.script('I cannot hear it.');
    expect(await say('ani', 'what song is this?', audio())).toBe('I cannot hear it.');
    expect(gateway.requests[0].messages.at(-1).content).toContain('Recording #2 cannot be heard');
  });
});

describe('speaking', () => {
  test('/say needs no chat AI, and sends the voice note alone', async () => {
    const { send, say, services, home, used } = await startWithServices(NO_CHAT_AI);
    expect((await send('ani', '/say selamat pagi @budi')).map(bytesOf)).toEqual([recording('note.ogg')]);
    expect(services.requests[0]).toEqual({
      path: '/v1/audio/speech',
      key: 'Bearer key-for-SPEECH',
      body: { model: 'model-for-SPEECH', input: 'selamat pagi budi', voice: 'nova', response_format: 'opus' },
    });
    expect([readdirSync(home.generated).length, used()]).toEqual([1, 170]);
    expect(await say('ani', '/say')).toContain('What should I say?');
    expect(await say('ani', `/say ${'a'.repeat(2001)}`)).toContain('2000 characters');
  });

  test('without ffmpeg, voice notes work both ways and other formats say why not', async ({ onTestFinished }) => {
    const { say, send, services, lines } = await startWithServices();
    vi.stubEnv('PATH', '');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await say('ani', '/transcribe', audio())).toContain('rapat');
    expect((await send('ani', '/say halo'))[0].file.mime).toBe('audio/ogg');
    expect(await say('ani', '/transcribe', audio(recording('song.mp3'), 'audio/mpeg'))).toContain('has no ffmpeg');
    services.script(recording('song.mp3'));
    expect(await say('ani', '/say halo')).toContain('not working right now');
    expect(lines.join('\n')).toContain('Install ffmpeg');
  });
});
