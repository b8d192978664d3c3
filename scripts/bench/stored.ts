import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';

/** Every message from a person in the database of the bot at `home`. */
export function storedTexts(home: string): string[] {
  const db = new DatabaseSync(join(home, 'data/haikaru.db'), { readOnly: true, timeout: 5000 });
  const rows = db.prepare('SELECT text FROM messages WHERE sender_id IS NOT NULL').all();
  db.close();
  return rows.map(({ text }) => String(text));
}
