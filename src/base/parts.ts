import type { Home } from './config/home.ts';
import type { Settings } from './config/settings.ts';
import type { Log } from './log.ts';
import type { Database } from './store/database.ts';
import type { DiskBudget } from './store/disk-budget.ts';

/** What nearly every part needs. */
export interface BaseParts {
  readonly db: Database;
  readonly home: Home;
  readonly settings: Settings;
  readonly log: Log;
  readonly diskBudget: DiskBudget;
}
