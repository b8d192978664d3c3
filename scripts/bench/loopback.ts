import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { startWhatsAppServer, type WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import type { Environment } from './child.ts';

/** The assistant's message, given the last one of the request and whether tools were offered. */
export type Answer = (last: string, hasTools: boolean) => object;

export async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), 'close');
  return port;
}

export async function withWhatsApp<T>(work: (wa: WhatsAppServer) => Promise<T>): Promise<T> {
  const wa = await startWhatsAppServer();
  return work(wa).finally(() => wa.close());
}

/** An AI that answers at once. `work` gets the settings that point the bot at it. */
export async function withGateway<T>(answer: Answer, work: (settings: Environment) => Promise<T>): Promise<T> {
  const gateway = createServer(async (request, response) => {
    const { messages, tools } = (await json(request)) as { messages: { content: unknown }[]; tools?: unknown[] };
    const last = messages.at(-1)?.content ?? '';
    const message = {
      role: 'assistant',
      ...answer(typeof last === 'string' ? last : JSON.stringify(last), Boolean(tools?.length)),
    };
    const choices = [{ index: 0, message, finish_reason: 'stop' }];
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 } }));
  });
  const AI_BASE_URL = `http://127.0.0.1:${await listen(gateway)}/v1`;
  const settings = { AI_BASE_URL, AI_API_KEY: 'sk-benchmark', AI_MODEL: 'instant', USER_REQUESTS_PER_MINUTE: '0' };
  return work(settings).finally(() => gateway.close().closeAllConnections());
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
