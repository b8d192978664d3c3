const isKept = (row: string): string => `${row}.erased = 0 AND ${row}.reason IS NOT 'blocked'`;

// The search index's triggers, as migration 017 has them, but without the summaries.
const entry = (row: string): string => `${row}.id, ${row}.text, 'c' || ${row}.chat_id`;
const isIndexed = (row: string): string => `${isKept(row)} AND ${row}.id >= (SELECT from_id FROM word_index)`;
const index = `INSERT INTO message_words (rowid, text, chat) SELECT ${entry('new')} WHERE ${isIndexed('new')}`;
const unindex = `INSERT INTO message_words (message_words, rowid, text, chat)
  SELECT 'delete', ${entry('old')} WHERE ${isIndexed('old')}`;
const isChanged = `new.text != old.text OR new.chat_id != old.chat_id OR (${isKept('new')}) != (${isKept('old')})`;

// A chat's pieces do not overlap, so one look into the index finds the only one that can hold a message.
// Only the rolling summary of format 12, which has no count, may lie across others.
const dropPiece = (chat: string, message: string): string => `DELETE FROM summary_pieces WHERE id = (
    SELECT id FROM summary_pieces WHERE chat_id = ${chat} AND last_id >= ${message} AND message_count IS NOT NULL
    ORDER BY last_id LIMIT 1
  ) AND first_id <= ${message};
  DELETE FROM summary_pieces
  WHERE chat_id = ${chat} AND message_count IS NULL AND ${message} BETWEEN first_id AND last_id`;
const dropPieceOfQuote = dropPiece('(SELECT chat_id FROM messages WHERE id = old.message_id)', 'old.message_id');

export const summaryPieces = `
CREATE TABLE summary_pieces (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id       INTEGER NOT NULL REFERENCES chats,
  first_id      INTEGER NOT NULL,
  last_id       INTEGER NOT NULL,
  message_count INTEGER, -- NULL: it may have passed over some, so it serves only the recap
  text          TEXT     -- NULL: being written
) STRICT;
CREATE INDEX summary_pieces_by_chat ON summary_pieces (chat_id, last_id);
CREATE INDEX summary_pieces_uncounted ON summary_pieces (chat_id, last_id) WHERE message_count IS NULL;
INSERT INTO summary_pieces (chat_id, first_id, last_id, text)
  SELECT chat_id, first_id, last_id, text FROM summaries WHERE text IS NOT NULL;

DROP TRIGGER message_changed;
DROP TRIGGER message_removed;
DROP TRIGGER quote_removed;
DROP TABLE summaries;
CREATE TRIGGER message_changed AFTER UPDATE OF text, chat_id, erased, reason ON messages WHEN ${isChanged} BEGIN
  ${unindex};
  ${index};
END;
CREATE TRIGGER message_removed AFTER DELETE ON messages WHEN old.erased = 0 BEGIN
  ${unindex};
END;

CREATE TRIGGER summarised_message_changed AFTER UPDATE OF text, chat_id, erased, reason ON messages
WHEN ${isChanged} BEGIN
  ${dropPiece('old.chat_id', 'old.id')};
END;
CREATE TRIGGER summarised_message_removed AFTER DELETE ON messages WHEN old.erased = 0 BEGIN
  ${dropPiece('old.chat_id', 'old.id')};
END;
CREATE TRIGGER summarised_quote_removed AFTER DELETE ON quotes BEGIN
  ${dropPieceOfQuote};
END;
CREATE TRIGGER summarised_quote_edited AFTER UPDATE OF edited_at ON messages WHEN old.edited_at IS NULL BEGIN
  DELETE FROM summary_pieces WHERE id IN (
    SELECT p.id FROM quotes q CROSS JOIN summary_pieces p
    WHERE q.external_id = old.external_id AND p.chat_id = old.chat_id AND q.message_id BETWEEN p.first_id AND p.last_id
  );
END;

CREATE INDEX messages_by_time ON messages (chat_id, sent_at)`;
