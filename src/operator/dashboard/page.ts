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
