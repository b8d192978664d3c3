import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { Language, Phrase } from '../../base/phrase.ts';

/** Picks the visitor's language. */
export type Translate = (phrase: Phrase) => string;

export interface DashboardEnv {
  Bindings: HttpBindings;
  Variables: { language: Language; t: Translate };
}

export type Dashboard = Hono<DashboardEnv>;
export type Visit = Context<DashboardEnv>;

/** One entry of the menu. Its routes are reached only when signed in, and `c.render` puts the frame around a page. */
export interface Page {
  /** What follows `/config/`. */
  readonly path: string;
  readonly title: Phrase;
  readonly routes: Dashboard;
}

/** The bot speaks plain HTTP, so only a proxy can say this. A false claim harms only the one who makes it. */
export function isHttps(c: Visit): boolean {
  return (
    c.req.header('X-Forwarded-Proto')?.startsWith('https') || Boolean(c.req.header('Origin')?.startsWith('https:'))
  );
}

/** Plain HTTP to another machine, which anybody on the way can read. */
export function isExposed(c: Visit): boolean {
  return !isHttps(c) && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(c.req.url).hostname);
}

/** Sandboxed pages, the members' sites among them, send the origin `null`. */
export function isSameOrigin(c: Visit): boolean {
  const origin = URL.parse(c.req.header('Origin') ?? '');
  // Some proxies replace Host with the bot's own address. A page of another origin cannot set this header.
  const hosts = [c.req.header('Host'), c.req.header('X-Forwarded-Host')];
  return origin !== null && hosts.includes(origin.host);
}
