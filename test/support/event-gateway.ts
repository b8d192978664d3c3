import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { GATEWAY_KEY } from './gateway.ts';

/** Text in the small pieces that a stream carries. */
export const pieces = (text) => text.match(/.{1,24}/gsu) ?? [];

/**
 * A strict service on loopback that speaks one `api` of named events, streamed or not. It is scripted like the gateway
 * in gateway.ts, and `requests` are as they came. An assistant message may also have `reasoning`, `refusal`, `usage`
 * (in the API's own fields), a `finish_reason` of `length` or `content_filter`, and `breakOff: { after, event, hang }`,
 * which stops the stream after so many events: with one more event, with silence, or with nothing. `elsewhere` is the
 * `{ status, body }` for any other path.
 */
export async function startEventGateway(api, { profile = {}, key = GATEWAY_KEY, elsewhere } = {}) {
  const steps = [];
  const server = createServer(async (incoming, response) => {
    const answer = (status, body, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    const fail = (status, message) => answer(status, api.error(status, message));
    const request = await json(incoming).catch(() => undefined);
    const [path] = incoming.url.split('?');
    gateway.paths.push(path);
    if (!request || !path.endsWith(api.path))
      return elsewhere ? answer(elsewhere.status, elsewhere.body) : fail(404, 'Not found');
    gateway.headers.push(incoming.headers);
    if (api.keyOf(incoming.headers) !== (key || undefined)) return fail(401, api.wrongKey);
    const refusal = profile.refuse?.(request);
    if (refusal) {
      gateway.refused.push(refusal);
      return fail(400, refusal);
    }
    gateway.requests.push(request);
    const step = steps.shift() ?? gateway.otherwise;
    const violation =
      (/(?<!\\)(\\\\)*\\ud[89a-f]/.test(JSON.stringify(request)) ? 'a lone surrogate' : undefined) ??
      api.findViolation(request, incoming.headers) ??
      (step === undefined ? 'no reply was scripted' : undefined);
    if (violation) {
      gateway.violations.push(violation);
      return fail(400, violation);
    }
    const reply = typeof step === 'function' ? await step(request) : step;
    if (reply.status) return answer(reply.status, reply.body, reply.headers);
    const message = typeof reply === 'string' ? { content: reply } : reply;
    const whole = api.write(message, request);
    if (!request.stream) return answer(200, whole);
    const { after, event, hang } = message.breakOff ?? {};
    response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' });
    for (const data of [...api.events(whole, message).slice(0, after), ...(event ? [event] : [])])
      response.write(`event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`);
    return hang || response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const gateway = {
    env: {
      AI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
      AI_API_KEY: key,
      AI_MODEL: api.model,
      AI_PROTOCOL: api.protocol,
    },
    paths: [],
    requests: [],
    headers: [],
    refused: [],
    violations: [],
    /** The step to use when the script has run out. */
    otherwise: undefined,
    script: (...more) => steps.push(...more),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return gateway;
}
