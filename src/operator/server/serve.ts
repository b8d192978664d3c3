import type { Hono } from 'hono';
import type { Settings } from '../../base/config/settings.ts';
import type { AdminApp } from './admin-app.ts';
import { type Listener, listen } from './listen.ts';

/** Opens the admin port, and the sites' own port when there is one. Otherwise the sites share the admin port. */
export async function serve({ HOST, PORT, SITE_PORT }: Settings, admin: AdminApp, sites: Hono): Promise<Listener> {
  if (SITE_PORT === undefined) {
    // The raw target decides, so that `/site/x/../../api` is the site app's to refuse and never reaches the admin app.
    return listen((request, env) => (env.incoming.url?.startsWith('/site/') ? sites : admin).fetch(request, env), {
      host: HOST,
      port: PORT,
      setting: 'PORT',
    });
  }
  const main = await listen(admin.fetch, { host: HOST, port: PORT, setting: 'PORT' });
  const own = await listen(sites.fetch, { host: HOST, port: SITE_PORT, setting: 'SITE_PORT' }).catch(
    async (error: unknown) => {
      await main.close();
      throw error;
    },
  );
  return { close: async () => void (await Promise.all([main.close(), own.close()])) };
}
