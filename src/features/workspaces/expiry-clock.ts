import type { Database } from '../../base/store/database.ts';

const HOUR_MS = 3_600_000;
/** Clean-ups are a day apart. After more than this, the bot was off or the clock is wrong. */
const LONGEST_STEP_MS = 4 * 24 * HOUR_MS;
/** Less than a day, so that the next night will do. */
const PROBATION_MS = 20 * HOUR_MS;

/** Whether a clean-up may go by `now`. A clock that has leapt is believed once it has stayed there for a day. */
export function believesClock(db: Database, now: number, { dry }: { dry: boolean }): boolean {
  const sql = 'SELECT believed_at AS believedAt, leapt_at AS leaptAt FROM expiry_clock';
  const { believedAt = now, leaptAt = null } = db.get<{ believedAt: number; leaptAt: number | null }>(sql) ?? {};
  const follows = (time: number): boolean => now >= time - HOUR_MS && now <= time + LONGEST_STEP_MS;
  const since = leaptAt !== null && follows(leaptAt) ? leaptAt : now;
  const believed = follows(believedAt) || now - since >= PROBATION_MS;
  const row = believed ? [now, null] : [believedAt, since];
  if (!dry) db.run('INSERT OR REPLACE INTO expiry_clock VALUES (1, ?, ?)', ...row);
  return believed;
}
