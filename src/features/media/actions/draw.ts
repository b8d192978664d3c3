import * as v from 'valibot';
import { readAnswer } from '../../../ai/providers/gateway/client.ts';
import { withDeadline } from '../../../base/deadline.ts';
import { Refusal } from '../../../base/errors.ts';
import { download, type Wanted } from '../../../base/net/download.ts';
import { verbatim } from '../../../base/phrase.ts';
import { type Format, formatOf } from '../../../base/picture-formats.ts';
import type { Action } from '../../../chat/actions/action.ts';
import type { Turn } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { drawingPhrases as phrases } from '../phrases/drawing.ts';
import { servicePhrases } from '../phrases/services.ts';
import type { Endpoint, MediaServices } from '../services.ts';
import { withoutNumbers } from './without-numbers.ts';

const MAX_LENGTH = 2000;
const SENT = 'The picture is sent. Reply with one short line, and no link.';
const FORMATS: readonly (Format | undefined)[] = ['jpeg', 'png', 'webp'];
/** Of any type, since storage services call a picture `application/octet-stream`. */
const A_PICTURE: Wanted = { accept: 'image/png, image/jpeg, image/webp, */*;q=0.1', maxBytes: 9 * 1024 ** 2 };
const DOWNLOAD_TIMEOUT_MS = 60_000;

const generation = v.object({
  data: v.looseTuple([v.object({ b64_json: v.nullish(v.string()), url: v.nullish(v.string()) })]),
});

export function createDrawAction(core: Core, services: MediaServices): Action<{ prompt: string }> {
  const { settings, network } = core;

  /** A picture that a service left at a link. It is fetched like a page (rule D7), and so without the key. */
  async function fetchPicture(link: string, cancel: AbortSignal): Promise<Buffer> {
    const { bytes, cut } = await withDeadline(DOWNLOAD_TIMEOUT_MS, cancel, (signal) =>
      download(new URL(link), A_PICTURE, network, signal),
    );
    if (cut) throw new Error(`> ${A_PICTURE.maxBytes} B`);
    return bytes;
  }

  async function pictureIn(body: unknown, { signal }: Turn): Promise<Buffer | undefined> {
    if (!v.is(generation, body)) return undefined;
    const [{ b64_json: encoded, url }] = body.data;
    const inline = encoded || (url?.startsWith('data:') && url);
    if (inline) return Buffer.from(inline.slice(inline.indexOf(',') + 1), 'base64');
    if (!url) return undefined;
    return fetchPicture(url, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw services.failed('IMAGE', phrases.linkFailed, error);
    });
  }

  return {
    name: 'draw',
    input: v.object({ prompt: v.pipe(v.string(), v.description('Detailed, in English')) }),
    tool: { description: 'Generate a picture and send it. Costly: only when asked.' },
    command: {
      names: ['image', 'gambar'],
      topic: 'make',
      about: phrases.about,
      example: phrases.example,
      usage: [phrases.usage],
      parse: (prompt) => ({ prompt }),
    },
    missingSettings: () => services.missingSettings('IMAGE'),
    authorize: () => undefined,
    async run(input, { turn, via }) {
      const words = input.prompt.trim();
      if (!words) throw new Refusal(phrases.drawWhat);
      if (words.length > MAX_LENGTH) throw new Refusal(phrases.tooLong(MAX_LENGTH));
      const prompt = await withoutNumbers(words, turn, core);
      const answer = await services.call('IMAGE', turn, settings.IMAGE_COST_TOKENS, (endpoint) =>
        imageRequest(endpoint, prompt, settings.IMAGE_SIZE),
      );
      const bytes = await pictureIn(readAnswer(answer).body, turn);
      const format = bytes && formatOf(bytes);
      if (!bytes || !FORMATS.includes(format))
        throw services.failed('IMAGE', servicePhrases.problem('IMAGE', { kind: 'bad-reply' }));
      await turn.sendFile({ name: `picture.${format}`, mime: `image/${format}`, bytes });
      return verbatim(via === 'tool' ? SENT : '');
    },
  };
}

function imageRequest({ url, model }: Endpoint, prompt: string, size?: string): { path: string; body: object } {
  // Gemini has to be asked for base64. OpenAI's GPT Image models always send it, and reject being asked.
  const format = model.includes('gpt-image') ? undefined : 'b64_json';
  return {
    path: new URL(url).hostname === 'openrouter.ai' ? '/images' : '/images/generations',
    body: { model, prompt, size, response_format: format },
  };
}
