import type { Database } from './database.ts';

interface Reference {
  child: string;
  column: string;
}

/**
 * Makes every row that points at `drop` point at `keep`, then deletes `drop`. Where both have a row that must be
 * unique, `keep`'s stays. The references come from the schema, so a new table follows without being listed here.
 */
export function mergeRows(db: Database, table: 'people' | 'chats', keep: number, drop: number): void {
  const references = db.all<Reference>(
    `SELECT s.name AS child, f."from" AS "column" FROM sqlite_schema s, pragma_foreign_key_list(s.name) f
     WHERE s.type = 'table' AND f."table" = ?`,
    table,
  );
  db.transaction(() => {
    for (const { child, column } of references) {
      db.run(`UPDATE OR IGNORE "${child}" SET "${column}" = ? WHERE "${column}" = ?`, keep, drop);
      db.run(`DELETE FROM "${child}" WHERE "${column}" = ?`, drop);
    }
    db.run(`DELETE FROM ${table} WHERE id = ?`, drop);
  });
}
