import type { Configuration } from '../../base/config/configuration.ts';
import type { Settings } from '../../base/config/settings.ts';
import { siteBase } from '../../features/sites/index.ts';
import { randomSecret, type Sessions } from './sessions.ts';

export interface SignInLink {
  readonly url: string;
  /** There was no `CONFIG_TOKEN`, so one was made and saved. */
  readonly madeToken: boolean;
}

/** Switches the dashboard on if it is off, and gives a link that signs in once. */
export function createSignInLink(configuration: Configuration, sessions: Sessions): SignInLink {
  const { settings } = configuration;
  const madeToken = !settings.CONFIG_TOKEN && !configuration.variables().CONFIG_TOKEN;
  // With no change, saving still takes up a token that was typed into `.env` since the start.
  if (!settings.CONFIG_TOKEN) configuration.save(new Map(madeToken ? [['CONFIG_TOKEN', randomSecret()]] : []));
  return { url: `${adminBase(settings)}/config/enter?code=${sessions.issueLink()}`, madeToken };
}

function adminBase(settings: Settings): string {
  const { PUBLIC_URL, SITE_PORT, PORT } = settings;
  if (SITE_PORT === undefined) return siteBase(settings).url;
  // PUBLIC_URL then leads to the sites' port, but still names this host.
  const own = siteBase({ ...settings, PUBLIC_URL: undefined, SITE_PORT: undefined });
  return own.reachable || !PUBLIC_URL ? own.url : `http://${new URL(PUBLIC_URL).hostname}:${PORT}`;
}
