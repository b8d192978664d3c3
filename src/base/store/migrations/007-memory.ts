// The index and the summaries are copies of messages. Triggers keep them true, whoever changes a message.
const isKept = (row: string): string => `${row}.erased = 0 AND ${row}.reason IS NOT 'blocked'`;
const index = `INSERT INTO message_words (rowid, text, chat) SELECT new.id, new.text, 'c' || new.chat_id WHERE ${isKept('new')}`;
const unindex = `INSERT INTO message_words (message_words, rowid, text, chat)
  SELECT 'delete', old.id, old.text, 'c' || old.chat_id WHERE ${isKept('old')}`;
const dropSummary = 'DELETE FROM summaries WHERE chat_id = old.chat_id AND old.id BETWEEN first_id AND read_id';

export const memory = `
-- Reading a chat's latest messages must not step over all that were erased.
CREATE INDEX messages_kept ON messages (chat_id, id) WHERE erased = 0 AND reason IS NOT 'blocked';

CREATE TABLE summaries (
  chat_id  INTEGER PRIMARY KEY REFERENCES chats,
  text     TEXT,             -- NULL: the first one is being written
  first_id INTEGER NOT NULL, -- the oldest message that it drew on
  last_id  INTEGER NOT NULL, -- the newest that the text covers
  read_id  INTEGER NOT NULL  -- the newest that was given to the model, perhaps for a text that is yet to come
) STRICT;

CREATE TABLE memories (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id   INTEGER NOT NULL REFERENCES chats,
  author_id INTEGER NOT NULL REFERENCES people,
  about     TEXT NOT NULL, -- 'me' (the author) or 'group'
  text      TEXT NOT NULL
) STRICT;
CREATE INDEX memories_by_chat ON memories (chat_id);

-- The chat is a word of each row, so a search skips from one of its messages to the next and never walks other chats.
CREATE VIRTUAL TABLE message_words USING fts5 (text, chat, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO message_words (message_words, rank) VALUES ('secure-delete', 1);
INSERT INTO message_words (rowid, text, chat) SELECT id, text, 'c' || chat_id FROM messages WHERE ${isKept('messages')};

CREATE TRIGGER message_added AFTER INSERT ON messages BEGIN
  ${index};
END;
CREATE TRIGGER message_changed AFTER UPDATE OF text, chat_id, erased, reason ON messages
WHEN new.text != old.text OR new.chat_id != old.chat_id OR (${isKept('new')}) != (${isKept('old')}) BEGIN
  ${unindex};
  ${index};
  ${dropSummary};
END;
CREATE TRIGGER message_removed AFTER DELETE ON messages BEGIN
  ${unindex};
  ${dropSummary};
END;
CREATE TRIGGER quote_removed AFTER DELETE ON quotes BEGIN
  DELETE FROM summaries
  WHERE chat_id = (SELECT chat_id FROM messages WHERE id = old.message_id) AND old.message_id BETWEEN first_id AND read_id;
END`;
