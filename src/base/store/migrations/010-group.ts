export const group = `
ALTER TABLE outbox ADD everyone INTEGER NOT NULL DEFAULT 0; -- 1: it mentions the whole group
ALTER TABLE outbox ADD poll TEXT;                           -- JSON: Poll

-- Messages that carry a reaction which is meant to stay.
CREATE TABLE reacted (
  message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE
) STRICT;

CREATE TABLE group_options (
  chat_id INTEGER PRIMARY KEY REFERENCES chats,
  chosen  TEXT NOT NULL -- JSON: those of GroupOptions that admins have set
) STRICT;

-- What has a cool-down or a daily cap, so that a restart resets neither.
CREATE TABLE group_tallies (
  chat_id INTEGER NOT NULL REFERENCES chats,
  kind    TEXT NOT NULL,
  last_at INTEGER NOT NULL,
  day     TEXT NOT NULL, -- of last_at: YYYY-MM-DD in the chat's time zone
  count   INTEGER NOT NULL,
  PRIMARY KEY (chat_id, kind)
) STRICT, WITHOUT ROWID`;
