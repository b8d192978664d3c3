import { randomBytes } from 'node:crypto';
import type { Configuration } from '../../base/config/configuration.ts';
import type { Settings } from '../../base/config/settings.ts';
import { siteBase } from '../../features/sites/index.ts';

export const SESSION_HOURS = 12;
export const LINK_MINUTES = 10;
const MAX_KEPT = 32;

export interface Session {
  /** Travels in the cookie, and is enough to look at pages. */
  readonly id: string;
  /**
   * Kept in the browser's storage, and needed for every change. Browsers send a cookie to every port of a host, and
   * on a panel's node the other ports are other customers'. Storage belongs to one port.
   */
  readonly key: string;
}

/** Letters and digits only, since an app may take a link's last `-` or `_` for punctuation. */
export function randomSecret(): string {
  return randomBytes(16).toString('hex');
}

/** Values under unguessable names. They end with their time, with the token that was in force, and with the process. */
class Passes<T> {
  readonly #passes = new Map<string, { readonly value: T; readonly token: unknown; readonly until: number }>();

  constructor(
    private readonly settings: Settings,
    private readonly lifeMs: number,
  ) {}

  issue(value: T): string {
    const name = randomSecret();
    this.#passes.set(name, { value, token: this.settings.CONFIG_TOKEN, until: Date.now() + this.lifeMs });
    const [oldest = ''] = this.#passes.keys();
    if (this.#passes.size > MAX_KEPT) this.revoke(oldest);
    return name;
  }

  read(name: string): T | undefined {
    const pass = this.#passes.get(name);
    return pass && pass.until > Date.now() && pass.token === this.settings.CONFIG_TOKEN ? pass.value : undefined;
  }

  revoke(name: string): void {
    this.#passes.delete(name);
  }
}

/** Who is signed in to the dashboard, and the console's single-use links. */
export class Sessions {
  readonly #sessions: Passes<string>;
  readonly #links: Passes<true>;

  constructor(settings: Settings) {
    this.#sessions = new Passes(settings, SESSION_HOURS * 3_600_000);
    this.#links = new Passes(settings, LINK_MINUTES * 60_000);
  }

  open(): Session {
    const key = randomSecret();
    return { id: this.#sessions.issue(key), key };
  }

  find(id: string): Session | undefined {
    const key = this.#sessions.read(id);
    return key ? { id, key } : undefined;
  }

  close(id: string): void {
    this.#sessions.revoke(id);
  }

  issueLink(): string {
    return this.#links.issue(true);
  }

  /** True once for each link. */
  useLink(code: string): boolean {
    const isValid = this.#links.read(code) ?? false;
    this.#links.revoke(code);
    return isValid;
  }
}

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
