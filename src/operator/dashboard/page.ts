import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import type { Configuration } from '../../base/config/configuration.ts';
import type { Language, Phrase } from '../../base/phrase.ts';
import type { Playground } from '../../channels/playground/channel.ts';
import type { WhatsApp } from '../../channels/whatsapp/channel.ts';
import type { OperatorParts } from '../parts.ts';
import type { Guesses } from '../server/guesses.ts';
import type { Sessions } from '../server/sessions.ts';
import type { Status } from '../status.ts';

export interface DashboardParts extends OperatorParts {
  readonly configuration: Configuration;
  readonly sessions: Sessions;
  readonly guesses: Guesses;
  readonly playground: Playground;
  /** Undefined when `WA_ENABLED` is false. */
  readonly whatsapp: WhatsApp | undefined;
  status(): Promise<Status>;
}

/** Picks the visitor's language. */
export type Translate = (phrase: Phrase) => string;

interface Env {
  Bindings: HttpBindings;
  Variables: { language: Language; t: Translate };
}

export type Dashboard = Hono<Env>;
export type Visit = Context<Env>;
export type { Env as DashboardEnv };

/** One entry of the menu. Its routes are reached only when signed in, and `c.render` puts the frame around a page. */
export interface Page {
  /** What follows `/config/`. */
  readonly path: string;
  readonly title: Phrase;
  readonly routes: Dashboard;
}
