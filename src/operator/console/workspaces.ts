import { OperatorError } from '../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import { idInSiteLink, listWorkspaces, removalTime } from '../../features/workspaces/index.ts';
import type { Bot } from '../bot.ts';
import { changeWorkspace, WORKSPACE_CHANGES } from '../change-workspace.ts';
import { workspacePagePhrases } from '../dashboard/phrases/workspaces.ts';
import { confirmable } from './confirm.ts';
import { listingPhrases as phrases } from './phrases/listings.ts';

/** A whole id opens its site, and a panel shares the console's history with sub-users. */
const SHOWN_ID_LENGTH = 8;

/** `workspaces [search]` lists them, and `workspaces <change> <id or link>` changes one. */
export function workspaces(rest: string, bot: Bot): Phrase {
  const [verb = '', ...words] = rest.split(/\s+/);
  const change = WORKSPACE_CHANGES.find((known) => known === verb.toLowerCase());
  if (!change) return list(rest, bot);
  const request = confirmable(`workspaces ${change}`, words.join(' '));
  const start = (idInSiteLink(request.rest) ?? request.rest).toLowerCase();
  const [workspace, ...others] = bot.parts.workspaces.store.all().filter(({ id }) => id.startsWith(start));
  if (start.length < SHOWN_ID_LENGTH || !workspace || others.length > 0) {
    throw new OperatorError(phrases.whichWorkspace(change));
  }
  if (change === 'take-down' && workspace.siteFolder !== null) request.require(phrases.takingDown(workspace.name));
  return joinPhrases([verbatim(`${workspace.name}:`), changeWorkspace(bot.parts, workspace, change)], ' ');
}

function list(search: string, { parts, settings }: Bot): Phrase {
  const { rows, total } = listWorkspaces(parts.db, { search });
  if (total === 0) return search ? phrases.noMatch('workspaces') : workspacePagePhrases.none;
  return joinPhrases([
    ...rows.map((row) =>
      phrases.workspace(row, {
        shownId: row.id.slice(0, SHOWN_ID_LENGTH),
        removal: removalTime(row, settings, Date.now()),
        timeZone: settings.BOT_TIMEZONE,
      }),
    ),
    total > rows.length && phrases.more('workspaces', total - rows.length),
    phrases.changeWorkspace(WORKSPACE_CHANGES),
  ]);
}
