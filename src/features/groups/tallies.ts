import type { Database } from '../../base/store/database.ts';
import type { Rules } from '../../chat/rules.ts';
import type { Chat } from '../../chat/types.ts';

/** `glance`: the model was asked whether to join in. `remark`: it did, with words or a reaction. */
type Kind = 'everyone' | 'welcome' | 'glance' | 'remark';

export interface Tally {
  /** 0: never. */
  readonly lastAt: number;
  /** Since midnight in the chat's time zone. */
  readonly today: number;
}

/** When and how often something was done in a group, for cool-downs and daily caps. */
export class Tallies {
  constructor(
    private readonly db: Database,
    private readonly rules: Rules,
  ) {}

  of(chat: Chat, kind: Kind, now: number): Tally {
    const sql =
      'SELECT last_at AS lastAt, iif(day = ?, count, 0) AS today FROM group_tallies WHERE chat_id = ? AND kind = ?';
    return this.db.get<Tally>(sql, this.#day(chat, now), chat.id, kind) ?? { lastAt: 0, today: 0 };
  }

  add(chat: Chat, kind: Kind, now: number): void {
    const count = this.of(chat, kind, now).today + 1;
    const sql = 'INSERT OR REPLACE INTO group_tallies VALUES (?, ?, ?, ?, ?)';
    this.db.run(sql, chat.id, kind, now, this.#day(chat, now), count);
  }

  #day(chat: Chat, now: number): string {
    return new Date(now).toLocaleDateString('sv', { timeZone: this.rules.timeZoneOf(chat) });
  }
}
