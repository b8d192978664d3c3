import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import type { Turn } from '../../../chat/types.ts';
import { findFfmpeg } from '../../../sandbox/runtimes/ffmpeg.ts';
import type { Core } from '../../feature.ts';
import { voicePhrases as phrases } from '../phrases/voice.ts';
import type { MediaServices } from '../services.ts';
import { pcmAsWav, toVoiceNote } from '../voice/convert.ts';
import { readOggOpus } from '../voice/ogg-opus.ts';
import { withoutNumbers } from './without-numbers.ts';

/** Two to three minutes of speech. */
const MAX_LENGTH = 2000;
const MAX_SECONDS = 600;
const TOKENS_PER_CHARACTER = 10;
/** History keeps only text, so that line is all that the model will remember of it. */
const SENT = 'The voice note is sent. Reply with one short line on what it was about.';

export function createSpeakAction(core: Core, services: MediaServices): Action<{ text: string }> {
  const { settings, converter } = core;

  /** Phones play only mono Ogg Opus as a voice note, and services do not always send what they were asked for. */
  async function asVoiceNote(input: Buffer, turn: Turn): Promise<Buffer> {
    if (readOggOpus(input)?.channels === 1) return input;
    const ffmpeg = findFfmpeg();
    if (!ffmpeg) throw services.failed('SPEECH', phrases.needsFfmpeg);
    const { result } = await toVoiceNote(converter, { ffmpeg, input, maxSeconds: MAX_SECONDS }, turn);
    if (!result || !readOggOpus(result)) throw services.failed('SPEECH', phrases.notAudio);
    return result;
  }

  return {
    name: 'speak',
    input: v.object({ text: v.string() }),
    tool: { description: 'Send a voice note, only when asked for one. Plain spoken words.' },
    command: {
      names: ['say', 'ucapkan', 'vn', 'tts'],
      topic: 'make',
      about: phrases.sayAbout,
      example: phrases.sayExample,
      usage: [phrases.sayUsage],
      parse: (text) => ({ text }),
    },
    missingSettings: () => services.missingSettings('SPEECH'),
    authorize: () => undefined,
    async run({ text }, { turn, via }) {
      const words = text.trim() || turn.request.quote?.text.trim();
      if (!words) throw new Refusal(phrases.sayWhat);
      if (words.length > MAX_LENGTH) throw new Refusal(phrases.tooManyWords(MAX_LENGTH));
      const input = await withoutNumbers(words, turn, core);
      const { bytes } = await services.call('SPEECH', turn, input.length * TOKENS_PER_CHARACTER, ({ model }) => ({
        path: '/audio/speech',
        body: { model, input, voice: settings.SPEECH_VOICE, response_format: settings.SPEECH_FORMAT },
      }));
      const audio = settings.SPEECH_FORMAT === 'pcm' ? pcmAsWav(bytes) : bytes;
      await turn.sendFile({ as: 'voice', name: 'voice.ogg', mime: 'audio/ogg', bytes: await asVoiceNote(audio, turn) });
      return verbatim(via === 'tool' ? SENT : '');
    },
  };
}
