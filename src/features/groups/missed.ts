import type { Database } from '../../base/store/database.ts';
import { BEFORE_ALL, type History } from '../../chat/history.ts';
import type { Message, Turn } from '../../chat/types.ts';

export const MOST_MISSED = 300;

/** What was said in a group while someone was away. */
export class Missed {
  constructor(
    private readonly db: Database,
    private readonly history: History,
  ) {}

  /** Since the actor last spoke, or else the `last` few. Oldest first, without the output of commands. */
  before(turn: Turn, last: number | undefined): Message[] {
    const { actor, request } = turn;
    const messages = this.history.between(
      actor.chat,
      last ? BEFORE_ALL : this.#lastSpoke(turn),
      request.id,
      last ?? MOST_MISSED,
    );
    const anyNews = messages.some(({ sender }) => sender && (last || sender.id !== actor.person.id));
    return anyNews ? messages.filter(({ sender, byModel }) => sender || byModel) : [];
  }

  /**
   * What they have just said to the bot does not count, so that greeting it first, or asking again, still works.
   * A scheduled request counts only for another such, so that a daily digest starts where the last one ended.
   */
  #lastSpoke({ actor: { chat, person }, request }: Turn): number {
    const sql = `SELECT id FROM messages INDEXED BY messages_by_sender
      WHERE sender_id = ?1 AND chat_id = ?2 AND id < ?3 AND scheduled <= ?4 AND (state = 'context' OR id < (
        SELECT id FROM messages WHERE chat_id = ?2 AND id < ?3 AND sender_id != ?1 ORDER BY id DESC LIMIT 1
      )) ORDER BY id DESC LIMIT 1`;
    return (
      this.db.get<{ id: number }>(sql, person.id, chat.id, request.id, Number(request.scheduled))?.id ?? BEFORE_ALL
    );
  }
}
