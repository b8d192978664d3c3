import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { readAnswer } from '../../../ai/providers/gateway/client.ts';
import { Refusal } from '../../../base/errors.ts';
import { Lanes } from '../../../base/lanes.ts';
import { clip } from '../../../base/text.ts';
import type { ReceivedFile } from '../../../chat/attachments.ts';
import { FORWARDED } from '../../../chat/markers.ts';
import { chatPhrases } from '../../../chat/phrases/chat.ts';
import type { Attachment, Message, Turn } from '../../../chat/types.ts';
import { findFfmpeg } from '../../../sandbox/runtimes/ffmpeg.ts';
import type { Core } from '../../feature.ts';
import { isVideo } from '../photos.ts';
import { servicePhrases } from '../phrases/services.ts';
import { voicePhrases as phrases } from '../phrases/voice.ts';
import type { MediaServices } from '../services.ts';
import { toVoiceNote } from './convert.ts';
import { readOggOpus } from './ogg-opus.ts';

/** WhatsApp's own limit for audio. */
const MAX_MB = 16;
const MAX_BYTES = MAX_MB * 1024 * 1024;
const MAX_TRANSCRIPT_LENGTH = 40_000;
const TOKENS_PER_SECOND = 50;

const transcription = v.object({ text: v.string() });

export interface Heard {
  /** With the transcripts in its text and its quote. */
  readonly request: Message;
  /** For the model. */
  readonly notes: readonly string[];
}

/** Turns a chat's recordings into words, each at most once. */
export class Transcriber {
  readonly #lanes = new Lanes();

  constructor(
    private readonly core: Pick<Core, 'settings' | 'attachments' | 'history' | 'converter'>,
    private readonly services: MediaServices,
  ) {}

  /** Listens to the request's recording and the one it quotes. Throws a `Refusal` if that leaves nothing to answer. */
  async forRequest(turn: Turn): Promise<Heard> {
    const { request } = turn;
    const notes: string[] = [];
    const isOff = this.services.missingSettings('TRANSCRIBE').length > 0;
    for (const audio of [request.attachment, request.quote?.attachment].filter(hasSound)) {
      if (isVideo(audio) && (isOff || !findFfmpeg())) {
        notes.push(`You cannot hear video #${audio.id}.`);
        continue;
      }
      try {
        await this.transcribe(audio, turn);
        notes.push(`The words after 🎤 are a machine's transcript of #${audio.id}, and may be misheard.`);
      } catch (error) {
        turn.signal.throwIfAborted();
        const isAllThereIs =
          audio === request.attachment && !request.text.replace(FORWARDED, '').trim() && !isVideo(audio);
        if (!(error instanceof Refusal) || isAllThereIs) throw error;
        notes.push(`Recording #${audio.id} cannot be heard: ${error.phrase.en}`);
      }
    }
    return { request: (notes.length > 0 && this.core.history.get(request.id)) || request, notes };
  }

  async transcribe(audio: Attachment, turn: Turn): Promise<string> {
    const { attachments, history } = this.core;
    const original = attachments.originalOf(audio);
    const source = hasSound(original) ? original : audio;
    // One listener at a time, so that the second finds the first one's words.
    const words = await this.#lanes.add(String(source.id), async () => {
      const heard = attachments.transcriptOf(source) ?? (await this.#ask(source, turn));
      history.addTranscript(source, heard);
      return heard;
    });
    // Its message may have been erased meanwhile.
    if (!attachments.find(turn.actor.chat, source.id)) throw new Refusal(chatPhrases.fileExpired);
    history.addTranscript(audio, words);
    if (!words) throw new Refusal(phrases.silence);
    return words;
  }

  async #ask(audio: Attachment, turn: Turn): Promise<string> {
    const missing = this.services.missingSettings('TRANSCRIBE');
    if (missing.length > 0) throw new Refusal(phrases.cannotListen(missing));
    const { bytes, seconds } = await this.core.attachments.withFile(
      turn.actor.chat,
      audio,
      (file) => this.#open(file, isVideo(audio), turn),
      isVideo(audio) ? undefined : MAX_BYTES,
    );
    const answer = await this.services.call('TRANSCRIBE', turn, Math.ceil(seconds) * TOKENS_PER_SECOND, ({ model }) => {
      const body = new FormData();
      body.set('model', model);
      // Services go by the name's ending, and the sender's own name may hold a phone number.
      body.set('file', new Blob([bytes], { type: 'audio/ogg' }), 'voice.ogg');
      return { path: '/audio/transcriptions', body };
    });
    const { body } = readAnswer(answer);
    if (v.is(transcription, body)) return clip(body.text.trim(), MAX_TRANSCRIPT_LENGTH);
    throw this.services.failed('TRANSCRIBE', servicePhrases.problem('TRANSCRIBE', { kind: 'bad-reply' }));
  }

  /** Only Ogg Opus goes out, so the length is always known before anything is paid for. */
  async #open(file: ReceivedFile, inVideo: boolean, turn: Turn): Promise<{ bytes: Buffer; seconds: number }> {
    const { settings, converter } = this.core;
    const minutes = settings.TRANSCRIBE_MAX_MINUTES;
    if (!inVideo && file.size > MAX_BYTES) throw new Refusal(phrases.tooLarge(MAX_MB));
    let bytes: Buffer = file.start.toString('latin1', 0, 4) === 'OggS' ? await readFile(file.path) : file.start;
    let opus = readOggOpus(bytes);
    if (!opus) {
      const ffmpeg = findFfmpeg();
      if (!ffmpeg) throw new Refusal(phrases.onlyVoiceNotes);
      // A little more than the limit, to tell a recording that passes it from one that fits.
      const { result, output } = await toVoiceNote(
        converter,
        { ffmpeg, input: file, maxSeconds: minutes * 60 + 2 },
        turn,
      );
      if (inVideo && output.includes('matches no streams')) throw new Refusal(phrases.noSound);
      opus = result && readOggOpus(result);
      if (!result || !opus) throw new Refusal(phrases.unplayable);
      bytes = result;
    }
    if (Math.floor(opus.seconds) > minutes * 60) throw new Refusal(phrases.tooLong(minutes));
    return { bytes, seconds: opus.seconds };
  }
}

export function hasSound(attachment: Attachment | undefined): attachment is Attachment {
  return (
    attachment !== undefined &&
    (attachment.kind === 'audio' || attachment.mime.startsWith('audio/') || isVideo(attachment))
  );
}
