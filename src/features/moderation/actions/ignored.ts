import * as v from 'valibot';
import type { Settings } from '../../../base/config/settings.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireOwnerInPrivate } from '../../../chat/actions/who.ts';
import type { IgnoredLog } from '../../../chat/ignored.ts';
import { ignoredPhrases } from '../../../chat/phrases/ignored.ts';

const SHOWN = 20;

/** `/ignored` answers "why did the bot not reply?". */
export function createIgnoredAction(ignored: IgnoredLog, settings: Settings): Action {
  return {
    name: 'ignored',
    input: v.unknown(),
    command: { names: ['ignored'], about: ignoredPhrases.about, usage: [], audience: 'owners', parse: () => ({}) },
    authorize: (_input, { turn }) => requireOwnerInPrivate(turn.actor),
    run() {
      const lines = ignored
        .list({ pageSize: SHOWN })
        .rows.map((entry) => ignoredPhrases.line(entry, settings.BOT_TIMEZONE));
      return lines.length > 0 ? joinPhrases(lines) : ignoredPhrases.none;
    },
  };
}
