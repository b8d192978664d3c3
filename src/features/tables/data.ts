import { Chats } from '../../chat/chats.ts';
import type { Erasure, Tables } from '../../chat/stored-data.ts';
import { MAX_ROWS_SHOWN, MAX_TABLES } from './limits.ts';
import { forgetPhrases as phrases } from './phrases/core.ts';
import { RowStore, type StoredCells } from './rows.ts';
import { TableStore } from './store.ts';
import type { Table } from './types.ts';

const ofTable = { forget: 'Goes when its table is deleted.', restore: 'Goes back with its table.' };

export const tables: Tables = {
  data_tables: {
    forget: "The chat's records, on which others rely. A keeper deletes them.",
    restore: {
      // Or the next clean-up would remove what has only just come back, and old rows would be announced again.
      settle: (db, now) =>
        db.run('UPDATE data_tables SET announced = version, deleted_at = iif(deleted_at > 0, ?, deleted_at)', now),
      carry: ({ db }) =>
        db.run(`UPDATE main.data_tables SET taken_down = 1, published = 0
          WHERE site_id IN (SELECT site_id FROM present.data_tables WHERE taken_down)`),
    },
  },
  table_people: { ...ofTable, forget: { person: forgetAuthor, chat: 'Records, not history.' } },
  table_keepers: ofTable,
  table_sites: ofTable,
  table_rows: ofTable,
  table_changes: ofTable,
};

/** The reply is read where they asked, so it names that chat's tables, and in private those that they wrote in. */
async function forgetAuthor({ db, id: personId, lastMessageId, tell }: Erasure): Promise<void> {
  const rows = new RowStore(db);
  const known = new TableStore(db).knowing(personId).map((table) => ({
    table,
    authors: rows.idsOf(table.id, { role: 'author', personId }),
    named: rows.idsOf(table.id, { role: 'cell', personId }),
  }));
  rows.forgetAuthor(personId);

  const request = db.get<{ chatId: number }>('SELECT chat_id AS chatId FROM messages WHERE id = ?', lastMessageId);
  // A restore repeats the erasure with nobody to tell.
  if (!request) return;
  const here = new Chats(db).get(request.chatId);
  let [listed, unlisted] = [0, 0];
  for (const { table, authors, named } of known) {
    const numbers = await rowsWith(rows, table, [...authors, ...named]);
    const mayList = table.chatId === here.id || (here.kind === 'private' && authors.length > 0);
    if (mayList && numbers.length > 0 && listed < MAX_TABLES) {
      listed += 1;
      const shown = numbers.slice(0, MAX_ROWS_SHOWN).map((number) => `#${number}`);
      tell(phrases.listed(table.name, numbers.length, shown.join(', ') + (numbers.length > shown.length ? ', …' : '')));
    } else unlisted += numbers.length;
  }
  if (unlisted > 0) tell(phrases.elsewhere(unlisted));
  if (listed + unlisted > 0) tell(phrases.why);
}

async function rowsWith(rows: RowStore, table: Table, ids: readonly number[]): Promise<number[]> {
  const columns = table.columns.filter(({ type }) => type === 'person');
  const isNamedIn = (cells: StoredCells): boolean => columns.some(({ id }) => ids.some((one) => one === cells[id]));
  const numbers: number[] = [];
  for await (const batch of rows.batches(table))
    for (const { number, author, cells } of batch)
      if (ids.includes(author) || isNamedIn(JSON.parse(cells))) numbers.push(number);
  return numbers;
}
