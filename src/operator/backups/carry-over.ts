import type { Database } from '../../base/store/database.ts';
import type { ChannelName } from '../../chat/channel.ts';
import { Chats } from '../../chat/chats.ts';
import { Eraser } from '../../chat/eraser.ts';
import { People } from '../../chat/people.ts';
import { Records } from '../../features/workspaces/index.ts';

interface PersonRow {
  channel: ChannelName;
  account: string | null;
  name: string | null;
  phone: string | null;
  /** JSON. */
  addresses: string;
}

/** The ids that a chat has in the snapshot and in the present. A private chat's address may have changed. */
const SAME_CHATS = `
  SELECT c.id, p.id AS present_id FROM main.chats c JOIN present.chats p USING (channel, address)
  WHERE c.person_id IS NULL AND p.person_id IS NULL
  UNION
  SELECT c.id, p.id FROM main.addresses a JOIN present.addresses b USING (channel, address)
  JOIN main.chats c ON c.person_id = a.person_id JOIN present.chats p ON p.person_id = b.person_id`;

/**
 * Repeats in a snapshot's copy what a restore must not undo: erasures, blocks and take-downs. Both databases are in
 * the current format. People and chats are matched by address, since ids are given out anew after a restore.
 */
export function carryOver(db: Database, presentFile: string): void {
  db.run('ATTACH ? AS present', presentFile);
  db.transaction(() => {
    carryBans(db);
    carryErasures(db);
  });
  db.run('DETACH present');
}

function carryBans(db: Database): void {
  for (const { id } of peopleIn(db, 'blocks')) db.run('INSERT OR IGNORE INTO blocks VALUES (?)', id);
  for (const { id } of groupsWhere(db, "approval = 'refused'"))
    db.run("UPDATE chats SET approval = 'refused', admitted = 0 WHERE id = ?", id);
  for (const { id } of db.all<{ id: string }>('SELECT id FROM present.workspaces WHERE taken_down'))
    new Records(db).setTakenDown(id, true);
}

function carryErasures(db: Database): void {
  const eraser = new Eraser({
    db,
    // Their files went with the first erasure, and no request is under way.
    attachments: {
      remove: (id, quoted) => db.run('DELETE FROM attachments WHERE message_id = ? AND quoted = ?', id, Number(quoted)),
    },
    active: { cancel: () => 0 },
  });
  function erase(source: string, ...values: number[]): void {
    const sql = `SELECT m.chat_id, m.external_id FROM ${source} AND m.erased = 0`;
    for (const row of db.all<{ chat_id: number; external_id: string }>(sql, ...values))
      eraser.erase(row.chat_id, row.external_id);
  }
  /** An erasure that the snapshot does not know of came after all that it holds. */
  const isNews = (table: string, id: number, at: number): boolean =>
    db.run(`INSERT INTO ${table} VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = ?2 WHERE at < ?2`, id, at) > 0;

  for (const { id, at } of peopleIn<{ at: number }>(db, 'forgotten_people')) {
    if (!isNews('forgotten_people', id, at)) continue;
    db.run('DELETE FROM memories WHERE author_id = ?', id);
    db.run('DELETE FROM reminders WHERE person_id = ?', id);
    erase('messages m WHERE (sender_id = ?1 OR chat_id = (SELECT id FROM chats WHERE person_id = ?1))', id);
  }

  // A group that the snapshot has not met needs its mark too, or `import` would fill it again.
  groupsWhere(db, 'id IN (SELECT chat_id FROM present.reset_chats)');
  const resets = `SELECT id, at FROM (${SAME_CHATS}) JOIN present.reset_chats ON chat_id = present_id`;
  for (const { id, at } of db.all<{ id: number; at: number }>(resets)) {
    if (isNews('reset_chats', id, at)) erase('messages m WHERE chat_id = ?', id);
  }

  erase(`(${SAME_CHATS}) same CROSS JOIN present.messages gone ON gone.chat_id = same.present_id
    CROSS JOIN main.messages m ON m.chat_id = same.id AND m.external_id = gone.external_id WHERE gone.erased = 1`);
}

/** The rows of one of the present's tables, each with its person's id in the snapshot, who is added if need be. */
function peopleIn<Row>(db: Database, table: string): (Row & { id: number })[] {
  const people = new People(db);
  const sql = `SELECT t.*, p.channel, account, name, phone, json_group_array(address) AS addresses FROM present.${table} t
    JOIN present.people p ON p.id = t.person_id JOIN present.addresses a ON a.person_id = p.id GROUP BY p.id`;
  return db.all<Row & PersonRow>(sql).map((row) => {
    const { id } = people.resolve(row.channel, {
      addresses: JSON.parse(row.addresses),
      account: row.account ?? undefined,
      name: row.name ?? undefined,
      phone: row.phone ?? undefined,
    });
    return { ...row, id };
  });
}

/** Some of the present's groups, as the snapshot's. Those that it lacks are added. */
function groupsWhere(db: Database, condition: string): { id: number }[] {
  const chats = new Chats(db);
  const sql = `SELECT channel, address, name FROM present.chats WHERE person_id IS NULL AND ${condition}`;
  return db
    .all<{ channel: ChannelName; address: string; name: string | null }>(sql)
    .map(({ channel, address, name }) => chats.group(channel, { address, name: name ?? undefined }));
}
