import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished } from 'vitest';
import { startBot as startRealBot } from '../../src/app/bot.ts';
import { TOPICS } from '../../src/app/settings.ts';
import { Configuration } from '../../src/base/config/configuration.ts';
import { prepareHome } from '../../src/base/config/home.ts';
import { capturedLog, freePort, tempDir } from './basics.ts';
import { AFTERNOON_ZONE } from './clock.ts';
import { startGateway } from './gateway.ts';
import { NO_NETWORK } from './network.ts';

export const TOKEN = 'a-token-for-the-tests';

/** The whole bot in this process, in English, with a fake gateway. Pass `dir` to start again on an earlier home. */
export async function startBot(values = {}, { dir = tempDir(), network = NO_NETWORK } = {}) {
  const gateway = await startGateway();
  const home = prepareHome(dir);
  const configuration = new Configuration(TOPICS, home.envFile, {
    WA_ENABLED: 'false',
    BOT_LANGUAGE: 'en',
    BOT_TIMEZONE: AFTERNOON_ZONE,
    ...gateway.env,
    PORT: String(await freePort()),
    CONFIG_TOKEN: TOKEN,
    USER_REQUESTS_PER_MINUTE: '0',
    ...values,
  });
  const { settings } = configuration;
  const { log, lines } = capturedLog(settings);
  const pairings = [];
  const bot = await startRealBot({ home, configuration, log, network, onPairing: (offer) => pairings.push(offer) });
  let stopped;
  const stop = () => {
    stopped ??= bot.stop();
    return stopped;
  };
  onTestFinished(async () => {
    await stop();
    await gateway.close();
    expect(gateway.violations).toEqual([]);
  });

  const url = `http://127.0.0.1:${settings.PORT}`;
  const api = (path, init = {}) =>
    fetch(`${url}/api/${path}`, { ...init, headers: { authorization: `Bearer ${TOKEN}` } });
  /** The replies to one playground message. `extra` takes `group`, `admin`, `addressed` and `file`. */
  async function send(from, text, extra = {}) {
    const response = await api('playground', { method: 'POST', body: JSON.stringify({ from, text, ...extra }) });
    expect(response.status).toBe(200);
    return (await response.json()).replies;
  }
  /** Like `send`, but gives the replies' text. */
  const say = async (...message) => (await send(...message)).flatMap((reply) => reply.text ?? []).join('\n');
  /** Runs SQL on the bot's database through a connection of its own. */
  function sql(query, ...parameters) {
    const db = new DatabaseSync(home.database, { timeout: 5000 });
    try {
      return db
        .prepare(query)
        .all(...parameters)
        .map((row) => ({ ...row }));
    } finally {
      db.close();
    }
  }
  return { bot, dir, home, configuration, settings, gateway, lines, pairings, url, api, send, say, sql, stop };
}
