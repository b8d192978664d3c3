import type { OperatorParts } from '../../bot.ts';
import type { Page } from '../page.ts';
import { auditPage } from './audit.tsx';
import { groupsPage } from './groups.tsx';
import { overviewPage } from './overview.tsx';
import { personaPage } from './persona.tsx';
import { playgroundPage } from './playground.tsx';
import { settingsPage } from './settings.tsx';
import { workspacesPage } from './workspaces.tsx';

/** In the order of the menu. */
export function createPages(parts: OperatorParts): Page[] {
  return [overviewPage, settingsPage, personaPage, groupsPage, workspacesPage, auditPage, playgroundPage].map(
    (create) => create(parts),
  );
}
