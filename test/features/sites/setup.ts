import { createSiteApp } from '../../../src/features/sites/routes.ts';
import { Sites } from '../../../src/features/sites/sites.ts';

/** Serves the workspaces' sites, without the rest of the bot. */
export function siteAppOf(workspaces, log) {
  const sites = new Sites(() => 'en');
  sites.add(workspaces.publisher);
  return createSiteApp({ sites, settings: { PORT: 80 }, log });
}
