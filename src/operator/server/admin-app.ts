import type { HttpBindings } from '@hono/node-server';
import { getConnInfo } from '@hono/node-server/conninfo';
import { Hono } from 'hono';
import type { OperatorParts } from '../bot.ts';
import type { Dashboard } from '../dashboard/page.ts';
import { webPhrases } from './phrases.ts';
import { playgroundRoute } from './playground-route.ts';
import { isExposed, overTls, visitedOrigin } from './transport.ts';

type AdminApp = Hono<{ Bindings: HttpBindings }>;

/** The operator's routes. They send no CORS headers, because members' pages may share this origin. */
export function createAdminApp(parts: OperatorParts): AdminApp {
  const { settings, log, playground, guesses, sessions, status } = parts;
  const app: AdminApp = new Hono();
  app.get('/healthz', (c) => c.text('ok'));
  // The panel shows only the bare address.
  app.get('/', (c) => (settings.CONFIG_TOKEN ? c.redirect('/config') : c.notFound()));

  // Loaded at the first visit, since most of the time nobody looks.
  let dashboard: Promise<Dashboard> | undefined;
  app.all('/config/*', async (c) => {
    if (!settings.CONFIG_TOKEN) return c.notFound();
    if (isExposed(c)) {
      // Rule D2. A link's code that came this way may have been read, so it is spent.
      sessions.useLink(c.req.query('code') ?? '');
      const { pathname, search } = new URL(c.req.url);
      c.header('Cache-Control', 'no-store');
      return c.redirect(overTls(visitedOrigin(c), settings.PORT) + pathname + search, 303);
    }
    dashboard ??= import('../dashboard/app.tsx').then(({ createDashboard }) => createDashboard(parts));
    return (await dashboard).fetch(c.req.raw, c.env);
  });

  app.use('/api/*', async (c, next) => {
    if (!settings.CONFIG_TOKEN) return c.notFound();
    c.header('Cache-Control', 'no-store');
    c.header('X-Content-Type-Options', 'nosniff');
    const offered = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    const verdict = offered ? await guesses.judge(getConnInfo(c).remote.address ?? '', offered) : 'wrong';
    if (verdict === 'right') return next();
    if (verdict === 'slowed') {
      return c.json({ error: webPhrases.tooManyGuesses[settings.BOT_LANGUAGE] }, 429, { 'Retry-After': '10' });
    }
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
