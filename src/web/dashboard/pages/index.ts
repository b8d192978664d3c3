import type { DashboardParts, Page } from '../page.ts';
import { overviewPage } from './overview.tsx';
import { personaPage } from './persona.tsx';
import { playgroundPage } from './playground.tsx';
import { settingsPage } from './settings.tsx';

/** In the order of the menu. */
export function createPages(parts: DashboardParts): Page[] {
  return [overviewPage, settingsPage, personaPage, playgroundPage].map((create) => create(parts));
}
