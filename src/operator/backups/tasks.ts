import { Database } from '../../base/store/database.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { type Condition, examine, reading } from '../../base/store/sqlite-file.ts';
import { Reminders } from '../../features/reminders/store.ts';
import { carryOver } from './carry-over.ts';
import { clearStandIn } from './open.ts';

/** The work on whole databases, which blocks for as long as they are large. It runs in a process of its own. */
export const TASKS = {
  examine: (file: string, knownVersion: number): Condition => examine(file, knownVersion, 'integrity_check'),

  /** Copies one moment of a database that may be in use, without its free pages, and checks the copy. */
  copy(file: string, target: string, knownVersion: number): Condition {
    const outcome = reading(file, (connection) => void connection.prepare('VACUUM INTO ?').run(target));
    return outcome ?? examine(target, knownVersion, 'integrity_check');
  },

  /** `ended`: WhatsApp or the operator has logged it out. */
  loginState(file: string): 'linked' | 'ended' | 'none' | 'missing' | 'damaged' {
    return reading(file, (connection) => {
      const has = (rows: string): boolean => Boolean(connection.prepare(`SELECT 1 FROM ${rows}`).get());
      if (!has('sqlite_schema')) return 'none';
      if (has('login WHERE NOT json_valid(json)')) return 'damaged';
      if (has("login WHERE type = 'creds'")) return 'linked';
      return has('retired_login') ? 'ended' : 'none';
    });
  },

  /**
   * Brings a snapshot's copy up to date and drops all that it still meant to do. `present` is the database that it
   * replaces, if that can be read. Returns its workspaces' ids.
   */
  async settle(file: string, now: number, present: string | null): Promise<string[]> {
    const { nextTime } = await import('../../features/reminders/calendar.ts');
    const db = new Database(file, MIGRATIONS);
    const reminders = new Reminders(db);
    db.transaction(() => {
      for (const table of ['outbox', 'progress', 'whatsapp_sent', 'ai_outage']) db.run(`DELETE FROM ${table}`);
      db.run("UPDATE messages SET state = 'done' WHERE state IN ('waiting', 'running')");
      for (const { id, pattern } of reminders.due(now)) reminders.advance(id, pattern && nextTime(pattern, now));
      // Or the next clean-up would warn of, or remove, what has only just come back.
      db.run('UPDATE workspaces SET touched_at = ?, warned_at = NULL', now);
      clearStandIn(db);
    });
    if (present) carryOver(db, present);
    const ids = db.all<{ id: string }>('SELECT id FROM workspaces').map(({ id }) => id);
    db.close();
    return ids;
  },
};
