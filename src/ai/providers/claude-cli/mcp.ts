import { randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as v from 'valibot';
import { isToken } from '../../../base/config/token.ts';
import type { Toolbox } from '../../backend.ts';
import { type Loopback, serveOnLoopback } from './loopback.ts';

const MAX_REQUEST_BYTES = 4 * 1024 * 1024;
const LIST_CHANGED = { jsonrpc: '2.0', method: 'notifications/tools/list_changed' };
const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' };

const Message = v.object({
  id: v.optional(v.union([v.string(), v.number()])),
  method: v.string(),
  params: v.optional(v.object({ name: v.optional(v.string()), arguments: v.optional(v.unknown()) }), {}),
});

export interface McpEndpoint extends Loopback {
  readonly authorization: string;
}

/** One turn's tools over MCP. The token opens only this toolbox, so it stands for that turn's actor. */
export async function openMcp({ tools, call }: Toolbox): Promise<McpEndpoint> {
  const authorization = `Bearer ${randomBytes(32).toString('base64url')}`;

  async function resultOf({ method, params }: v.InferOutput<typeof Message>): Promise<object | undefined> {
    switch (method) {
      case 'initialize':
        return {
          protocolVersion: '2025-06-18',
          capabilities: { tools: { listChanged: true } },
          serverInfo: { name: 'bot', version: '1' },
        };
      case 'ping':
        return {};
      case 'tools/list':
        return {
          tools: tools().map(({ name, description, parameters }) => ({ name, description, inputSchema: parameters })),
        };
      case 'tools/call': {
        const { text, images } = await call(params.name ?? '', params.arguments ?? {});
        const photos = images.map(({ mime, bytes }) => ({
          type: 'image',
          mimeType: mime,
          data: bytes.toString('base64'),
        }));
        return { content: [{ type: 'text', text }, ...photos] };
      }
      default:
        return undefined;
    }
  }

  const app = new Hono()
    .use(async (c, next) => (isToken(c.req.header('authorization') ?? '', authorization) ? next() : c.body(null, 401)))
    .post('/', bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: (c) => c.body(null, 413) }), async (c) => {
      const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Message), await c.req.text());
      if (!parsed.success) return c.body(null, 400);
      const { id } = parsed.output;
      if (id === undefined) return c.body(null, 202);
      const before = JSON.stringify(tools());
      const result = await resultOf(parsed.output);
      const response = { jsonrpc: '2.0', id, ...(result ? { result } : { error: METHOD_NOT_FOUND }) };
      if (JSON.stringify(tools()) === before) return c.json(response);
      // The CLI asks for the list again only when it is told to.
      const events = [LIST_CHANGED, response].map((message) => `data: ${JSON.stringify(message)}\n\n`);
      return c.body(events.join(''), 200, { 'content-type': 'text/event-stream' });
    })
    .all('/', (c) => c.body(null, 405))
    .onError((_, c) => c.body(null, 500));
  return { ...(await serveOnLoopback(app)), authorization };
}
