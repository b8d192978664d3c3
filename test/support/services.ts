import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const recording = (name) => readFileSync(new URL(`../features/media/voice/samples/${name}`, import.meta.url));
export const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

const refuse = (message) => Response.json({ error: { message } }, { status: 400 });

const ROUTES = {
  '/v1/audio/transcriptions': ({ model, file }) =>
    model && file?.name.endsWith('.ogg') ? { text: ' Besok rapat jam tujuh. ' } : refuse('needs a model and a file'),
  '/v1/audio/speech': ({ model, input, voice }) =>
    model && input && voice ? recording('note.ogg') : refuse('needs a model, an input and a voice'),
  '/v1/images/generations': ({ model, response_format }) =>
    model.startsWith('gpt-image') && response_format
      ? refuse("Unknown parameter: 'response_format'.")
      : { data: [{ b64_json: PICTURE.toString('base64') }] },
  '/picture.png': () => PICTURE,
};

/**
 * OpenAI-style transcription, speech and images on loopback. `script(...steps)` queues replies in place of the usual
 * ones: bytes, a `Response`, a value for JSON, or a function that gives one of those.
 */
export async function startServices() {
  const steps = [];
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const type = incoming.headers['content-type'] ?? '';
    const sent = new Response(await buffer(incoming), { headers: { 'content-type': type } });
    const body = type.startsWith('multipart/')
      ? Object.fromEntries(await sent.formData())
      : type && (await sent.json());
    requests.push({ path: incoming.url, key: incoming.headers.authorization, body });
    const step = steps.shift() ?? ROUTES[incoming.url] ?? new Response('Not found', { status: 404 });
    const value = typeof step === 'function' ? await step(body) : step;
    const reply =
      value instanceof Response ? value : Buffer.isBuffer(value) ? new Response(value) : Response.json(value);
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(Buffer.from(await reply.arrayBuffer()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const origin = `http://127.0.0.1:${server.address().port}`;
  const env = Object.fromEntries(
    ['TRANSCRIBE', 'SPEECH', 'IMAGE'].flatMap((name) => [
      [`${name}_BASE_URL`, `${origin}/v1`],
      [`${name}_API_KEY`, `key-for-${name}`],
      [`${name}_MODEL`, `model-for-${name}`],
    ]),
  );
  return { env, origin, requests, script: (...more) => steps.push(...more) };
}
