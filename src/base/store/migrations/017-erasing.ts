// What the search index holds. The triggers keep it true, and `chat/word-index.ts` refills it from the view.
const entry = (row: string): string => `${row}.id, ${row}.text, 'c' || ${row}.chat_id`;
const isKept = (row: string): string => `${row}.erased = 0 AND ${row}.reason IS NOT 'blocked'`;

const isIndexed = (row: string): string => `${isKept(row)} AND ${row}.id >= (SELECT from_id FROM word_index)`;
const index = `INSERT INTO message_words (rowid, text, chat) SELECT ${entry('new')} WHERE ${isIndexed('new')}`;
const unindex = `INSERT INTO message_words (message_words, rowid, text, chat)
  SELECT 'delete', ${entry('old')} WHERE ${isIndexed('old')}`;
const dropSummary = 'DELETE FROM summaries WHERE chat_id = old.chat_id AND old.id BETWEEN first_id AND read_id';

export const erasing = `
-- All that stays of an erased message once its empty row has gone. It keeps a redelivery, and quotes of it, out.
CREATE TABLE erased_messages (
  chat_id     INTEGER NOT NULL REFERENCES chats,
  external_id TEXT NOT NULL,
  PRIMARY KEY (chat_id, external_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX messages_erased ON messages (id) WHERE erased = 1;

-- One row. While the index is being refilled, it lacks the messages below from_id.
CREATE TABLE word_index (from_id INTEGER NOT NULL) STRICT;
INSERT INTO word_index VALUES (${Number.MIN_SAFE_INTEGER});
CREATE VIEW word_entries (id, text, chat) AS SELECT ${entry('m')} FROM messages m WHERE ${isKept('m')};

DROP TRIGGER message_added;
DROP TRIGGER message_changed;
DROP TRIGGER message_removed;
CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
  ${index};
END;
CREATE TRIGGER message_changed AFTER UPDATE OF text, chat_id, erased, reason ON messages
WHEN new.text != old.text OR new.chat_id != old.chat_id OR (${isKept('new')}) != (${isKept('old')}) BEGIN
  ${unindex};
  ${index};
  ${dropSummary};
END;
CREATE TRIGGER message_removed AFTER DELETE ON messages WHEN old.erased = 0 BEGIN
  ${unindex};
  ${dropSummary};
END;

-- Has its one row from when the owners are told that the disk is filling up until there is room again.
CREATE TABLE disk_warning (id INTEGER PRIMARY KEY CHECK (id = 1)) STRICT`;
