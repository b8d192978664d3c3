import type { Database } from '../../base/store/database.ts';
import { newSiteId } from '../sites/index.ts';
import type { Column, NewColumn, Table, TableOptions } from './types.ts';

export interface StoredTable extends Table {
  /** The highest that were ever given out. */
  readonly lastColumn: number;
  readonly lastRow: number;
}

type Flag = 'notify' | 'onePerPerson' | 'published' | 'takenDown';
type TableRow = Omit<StoredTable, Flag | 'columns'> & Record<Flag, number> & { columns: string };

const SELECT = `SELECT id, chat_id AS chatId, name, site_id AS siteId, columns, last_column AS lastColumn,
  last_row AS lastRow, row_count AS rowCount, bytes, version, changed_at AS changedAt, deleted_at AS deletedAt,
  may_read AS read, may_add AS "add", notify, one_per_person AS onePerPerson, published, taken_down AS takenDown
  FROM data_tables`;

/** What the database knows of tables, apart from their rows. It decides nothing: see `rights.ts`. */
export class TableStore {
  constructor(private readonly db: Database) {}

  find(id: number): StoredTable | undefined {
    return this.#where('id = ?', id)[0];
  }

  get(id: number): StoredTable {
    const table = this.find(id);
    if (!table) throw new Error(`No table ${id}`);
    return table;
  }

  ofChat(chatId: number): StoredTable[] {
    return this.#where('chat_id = ? AND deleted_at IS NULL ORDER BY name COLLATE NOCASE, id', chatId);
  }

  /** The last to go comes first. */
  deletedIn(chatId: number): StoredTable[] {
    return this.#where('chat_id = ? AND deleted_at > 0 ORDER BY deleted_at DESC, id DESC', chatId);
  }

  deletedBefore(time: number): StoredTable[] {
    return this.#where('deleted_at <= ?', time);
  }

  published(siteId: string): StoredTable | undefined {
    return this.#where('site_id = ? AND published AND NOT taken_down AND deleted_at IS NULL', siteId)[0];
  }

  attachedTo(workspaceId: string): StoredTable[] {
    return this.#where('id IN (SELECT table_id FROM table_sites WHERE workspace_id = ?)', workspaceId);
  }

  /** Those in which the person has written or is named. */
  knowing(personId: number): StoredTable[] {
    return this.#where(
      'deleted_at IS NULL AND id IN (SELECT table_id FROM table_people WHERE person_id = ?)',
      personId,
    );
  }

  withNews(): StoredTable[] {
    return this.#where(`notify AND deleted_at IS NULL AND EXISTS (SELECT 1 FROM table_changes
      WHERE table_id = id AND number > announced AND via = 'page' AND kind = 'add')`);
  }

  create(chatId: number, name: string, columns: readonly NewColumn[], keeperId: number): StoredTable {
    const numbered = columns.map(({ name, type }, index): Column => ({ id: index + 1, name, type }));
    const sql =
      'INSERT INTO data_tables (chat_id, name, site_id, columns, last_column, changed_at) VALUES (?,?,?,?,?,?)';
    return this.db.transaction(() => {
      const id = this.db.insert(sql, chatId, name, newSiteId(), JSON.stringify(numbered), columns.length, Date.now());
      this.setKeeper(id, keeperId, true);
      return this.get(id);
    });
  }

  /** Rows from before `notify` was turned on are no news. */
  configure(id: number, { read, add, notify, onePerPerson, published }: Partial<TableOptions>): void {
    const flags = [notify, onePerPerson, published].map((flag) => (flag === undefined ? null : Number(flag)));
    const sql = `UPDATE data_tables SET may_read = coalesce(?, may_read), may_add = coalesce(?, may_add),
      notify = coalesce(?, notify), one_per_person = coalesce(?, one_per_person), published = coalesce(?, published),
      announced = iif(notify, announced, version) WHERE id = ?`;
    this.db.run(sql, read ?? null, add ?? null, ...flags, id);
  }

  /** Makes a change take effect. */
  advance({ id, columns, lastColumn, lastRow, rowCount, bytes, version, changedAt }: StoredTable): void {
    const sql = `UPDATE data_tables SET columns = ?, last_column = ?, last_row = ?, row_count = ?, bytes = ?,
      version = ?, changed_at = ? WHERE id = ?`;
    this.db.run(sql, JSON.stringify(columns), lastColumn, lastRow, rowCount, bytes, version, changedAt, id);
  }

  markAnnounced(id: number, version: number): void {
    this.db.run('UPDATE data_tables SET announced = max(announced, ?) WHERE id = ?', version, id);
  }

  keeperIds(id: number): number[] {
    const sql = 'SELECT person_id AS id FROM table_keepers WHERE table_id = ? ORDER BY person_id';
    return this.db.all<{ id: number }>(sql, id).map((person) => person.id);
  }

  setKeeper(id: number, personId: number, keeps: boolean): void {
    const sql = keeps
      ? 'INSERT OR IGNORE INTO table_keepers VALUES (?, ?)'
      : 'DELETE FROM table_keepers WHERE table_id = ? AND person_id = ?';
    this.db.run(sql, id, personId);
  }

  dropKeeper(chatId: number, personId: number): void {
    const sql =
      'DELETE FROM table_keepers WHERE person_id = ? AND table_id IN (SELECT id FROM data_tables WHERE chat_id = ?)';
    this.db.run(sql, personId, chatId);
  }

  detachAll(id: number): void {
    this.db.run('DELETE FROM table_sites WHERE table_id = ?', id);
  }

  setAttached(id: number, workspaceId: string, attached: boolean): void {
    const sql = attached
      ? 'INSERT OR IGNORE INTO table_sites VALUES (?, ?)'
      : 'DELETE FROM table_sites WHERE workspace_id = ? AND table_id = ?';
    this.db.run(sql, workspaceId, id);
  }

  /** Either way no page reaches it any longer. At time 0 it is past bringing back. */
  setDeleted(id: number, time: number | null): void {
    this.db.transaction(() => {
      this.db.run('UPDATE data_tables SET deleted_at = ?, published = 0, announced = version WHERE id = ?', time, id);
      this.db.run('DELETE FROM table_sites WHERE table_id = ?', id);
    });
  }

  /** Allowing it again publishes nothing: that is for its keepers to do. */
  setTakenDown(id: number, takenDown: boolean): void {
    const sql = 'UPDATE data_tables SET taken_down = ?1, published = published AND NOT ?1 WHERE id = ?2';
    this.db.run(sql, Number(takenDown), id);
  }

  remove(id: number): void {
    this.db.run('DELETE FROM data_tables WHERE id = ?', id);
  }

  #where(condition: string, ...values: (string | number)[]): StoredTable[] {
    return this.db.all<TableRow>(`${SELECT} WHERE ${condition}`, ...values).map((row) => ({
      ...row,
      columns: JSON.parse(row.columns),
      notify: row.notify === 1,
      onePerPerson: row.onePerPerson === 1,
      published: row.published === 1,
      takenDown: row.takenDown === 1,
    }));
  }
}
