import type { Database } from '../base/store/database.ts';
import { inSlices } from '../base/store/slices.ts';
import { BEFORE_ALL } from './history.ts';

const FEW_MESSAGES = 1_000;
/** About how many messages can be indexed in the time that it takes to remove one. */
const REMOVAL_COST = 40;

/**
 * FTS5 overwrites a removed message's entries one by one, and each steps over the pages that earlier ones emptied.
 * So before many go, the search index is emptied, and afterwards it is filled with what is left.
 */
export class WordIndex {
  constructor(private readonly db: Database) {}

  isCheaperToRefill(erasing: number): boolean {
    if (erasing <= FEW_MESSAGES) return false;
    return this.db.get('SELECT 1 WHERE (SELECT count(*) FROM messages) < ?', erasing * REMOVAL_COST) !== undefined;
  }

  /** Messages that arrive afterwards are indexed as ever. */
  empty(): void {
    const { db } = this;
    db.transaction(() => {
      db.run("INSERT INTO message_words (message_words) VALUES ('delete-all')");
      db.run('UPDATE word_index SET from_id = (SELECT coalesce(max(id), 0) + 1 FROM messages)');
    });
  }

  /** Newest first. It goes on from where it was cut short, also by a kill. */
  refill(signal?: AbortSignal): Promise<void> {
    const { db } = this;
    return inSlices(signal, (size) => {
      const below = db.get<{ from_id: number }>('SELECT from_id FROM word_index')?.from_id ?? BEFORE_ALL;
      if (below === BEFORE_ALL) return false;
      const sql = 'SELECT id FROM messages WHERE id < ? ORDER BY id DESC LIMIT 1 OFFSET ?';
      const from = db.get<{ id: number }>(sql, below, size)?.id ?? BEFORE_ALL;
      db.transaction(() => {
        db.run(
          'INSERT INTO message_words (rowid, text, chat) SELECT * FROM word_entries WHERE id >= ? AND id < ? ORDER BY id',
          from,
          below,
        );
        db.run('UPDATE word_index SET from_id = ?', from);
      });
      return true;
    });
  }
}
