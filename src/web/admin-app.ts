import { Hono } from 'hono';
import type { Playground } from '../channels/playground/channel.ts';
import type { Settings } from '../config/settings.ts';
import { webPhrases } from '../i18n/web.ts';
import type { Log } from '../log.ts';
import type { Status } from '../status.ts';
import { playgroundRoute } from './playground-route.ts';
import { isToken } from './token.ts';

export interface AdminParts {
  readonly settings: Settings;
  readonly log: Log;
  readonly playground: Playground;
  status(): Promise<Status>;
}

/** The operator's routes. They send no CORS headers, because members' pages may share this origin. */
export function createAdminApp({ settings, log, playground, status }: AdminParts): Hono {
  const app = new Hono();
  app.get('/healthz', (c) => c.text('ok'));

  app.use('/api/*', async (c, next) => {
    if (!settings.CONFIG_TOKEN) return c.notFound();
    c.header('Cache-Control', 'no-store');
    c.header('X-Content-Type-Options', 'nosniff');
    const offered = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1] ?? '';
    if (isToken(offered, settings.CONFIG_TOKEN)) return next();
    return c.json({ error: webPhrases.wrongToken[settings.BOT_LANGUAGE] }, 401, { 'WWW-Authenticate': 'Bearer' });
  });
  app.get('/api/status', async (c) => c.json(await status()));
  app.route('/api/playground', playgroundRoute(settings, playground));

  app.onError((error, c) => {
    log.error(webPhrases.requestFailed, error);
    return c.json({ error: webPhrases.requestFailed[settings.BOT_LANGUAGE] }, 500);
  });
  return app;
}
