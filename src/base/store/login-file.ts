import { join } from 'node:path';

const COLUMNS = '(type TEXT NOT NULL, id TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (type, id)) STRICT';

/** Apart from the login's store, so that snapshots need not load Baileys. */
export const LOGIN_MIGRATIONS: readonly string[] = [
  `CREATE TABLE login ${COLUMNS};
   CREATE TABLE retired_login ${COLUMNS};
   CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT`,
];

export function loginFileIn(folder: string): string {
  return join(folder, 'login.db');
}
