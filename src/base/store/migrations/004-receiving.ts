export const receiving = `
ALTER TABLE messages ADD album TEXT;
ALTER TABLE messages ADD edit_key TEXT;    -- what the channel needs to read an edit of it
ALTER TABLE messages ADD edited_at INTEGER;
ALTER TABLE messages ADD expires_at INTEGER;
ALTER TABLE messages ADD erased INTEGER NOT NULL DEFAULT 0; -- 1: an empty row, which keeps a redelivery out
CREATE INDEX messages_by_album ON messages (chat_id, album) WHERE album IS NOT NULL;
CREATE INDEX messages_by_expiry ON messages (expires_at) WHERE expires_at IS NOT NULL AND erased = 0;
CREATE INDEX quotes_by_original ON quotes (external_id);

-- Deletions of a message that is someone else's, or that has not arrived yet.
CREATE TABLE deletions (
  chat_id     INTEGER NOT NULL REFERENCES chats,
  external_id TEXT NOT NULL,
  person_id   INTEGER NOT NULL REFERENCES people,
  at          INTEGER NOT NULL,
  by_admin    INTEGER,                     -- NULL: the channel has yet to say
  PRIMARY KEY (chat_id, external_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX deletions_unsettled ON deletions (chat_id, person_id) WHERE by_admin IS NULL`;
