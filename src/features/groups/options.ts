import type { Database } from '../../base/store/database.ts';
import type { Chat } from '../../chat/types.ts';

/** Minutes since midnight. It may run past midnight. */
export interface QuietHours {
  readonly from: number;
  readonly until: number;
}

export interface GroupOptions {
  /** Who may call everyone. */
  readonly everyone: 'admins' | 'all';
  readonly welcome: boolean;
  /** The admins' words after the greeting. */
  readonly welcomeText: string | null;
  /** What the bot may do unasked. `chat` includes reacting. */
  readonly join: 'off' | 'react' | 'chat';
  readonly quiet: QuietHours | null;
  /** Unasked reactions and remarks in a day. */
  readonly cap: number;
}

const DEFAULTS: GroupOptions = {
  everyone: 'admins',
  welcome: false,
  welcomeText: null,
  join: 'off',
  quiet: { from: 22 * 60, until: 6 * 60 },
  cap: 5,
};

/** What each group's admins have switched on. */
export class GroupOptionStore {
  constructor(private readonly db: Database) {}

  of(chat: Chat): GroupOptions {
    return { ...DEFAULTS, ...this.#chosen(chat) };
  }

  set(chat: Chat, change: Partial<GroupOptions>): void {
    const chosen = JSON.stringify({ ...this.#chosen(chat), ...change });
    this.db.run('INSERT OR REPLACE INTO group_options VALUES (?, ?)', chat.id, chosen);
  }

  #chosen({ id }: Chat): Partial<GroupOptions> {
    const row = this.db.get<{ chosen: string }>('SELECT chosen FROM group_options WHERE chat_id = ?', id);
    return row ? JSON.parse(row.chosen) : {};
  }
}

export function isQuiet(quiet: QuietHours | null, timeZone: string, now: number): boolean {
  if (!quiet) return false;
  const [hour = 0, minute = 0] = new Date(now).toLocaleTimeString('sv', { timeZone }).split(':').map(Number);
  const time = hour * 60 + minute;
  const { from, until } = quiet;
  return from < until ? time >= from && time < until : time >= from || time < until;
}
