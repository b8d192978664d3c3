// Times are epoch milliseconds. Every column that holds a person or a chat must be declared with REFERENCES:
// that is how its rows follow when two records turn out to be one (see store/merge.ts).
export const chats = `
CREATE TABLE people (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  channel TEXT NOT NULL,
  account TEXT,
  name    TEXT,
  phone   TEXT
) STRICT;

CREATE TABLE addresses (
  channel   TEXT NOT NULL,
  address   TEXT NOT NULL,
  person_id INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (channel, address)
) STRICT, WITHOUT ROWID;
CREATE INDEX addresses_by_person ON addresses (person_id);

-- A private chat is found by its person, whose address may change; a group has no person.
CREATE TABLE chats (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  channel   TEXT NOT NULL,
  address   TEXT NOT NULL,
  person_id INTEGER UNIQUE REFERENCES people,
  name      TEXT
) STRICT;
CREATE UNIQUE INDEX groups_by_address ON chats (channel, address) WHERE person_id IS NULL;

-- History and inbox in one: a message for the bot goes from 'waiting' through 'running' to 'done'.
CREATE TABLE messages (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id     INTEGER NOT NULL REFERENCES chats,
  external_id TEXT NOT NULL,
  sender_id   INTEGER REFERENCES people, -- NULL: the bot
  sent_at     INTEGER NOT NULL,
  text        TEXT NOT NULL,
  state       TEXT NOT NULL,
  reason      TEXT,                      -- why it got no turn
  handle      TEXT,
  by_model    INTEGER NOT NULL DEFAULT 0,
  UNIQUE (chat_id, external_id)
) STRICT;
CREATE INDEX messages_by_chat ON messages (chat_id, id);
CREATE INDEX messages_by_sender ON messages (sender_id, chat_id);
CREATE INDEX messages_unfinished ON messages (id) WHERE state IN ('waiting', 'running');

CREATE TABLE mentions (
  message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
  token      TEXT NOT NULL,
  person_id  INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (message_id, token)
) STRICT, WITHOUT ROWID;

CREATE TABLE quotes (
  message_id  INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  external_id TEXT NOT NULL,
  text        TEXT NOT NULL
) STRICT;

CREATE TABLE attachments (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
  quoted     INTEGER NOT NULL,           -- 1: it belongs to the message that this one quotes
  kind       TEXT NOT NULL,
  mime       TEXT NOT NULL,
  name       TEXT,
  source     TEXT,                       -- how the channel fetches it
  file       TEXT,                       -- its name in data/media
  UNIQUE (message_id, quoted)
) STRICT;

-- What is still to be sent. A row is deleted once the channel has taken it.
CREATE TABLE outbox (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id     INTEGER NOT NULL REFERENCES chats,
  external_id TEXT NOT NULL,
  request_id  INTEGER REFERENCES messages ON DELETE SET NULL,
  text        TEXT,
  file        TEXT,                      -- its name in data/generated
  file_name   TEXT,
  file_mime   TEXT,
  queued_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX outbox_by_chat ON outbox (chat_id, id);

CREATE TABLE audit (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  at        INTEGER NOT NULL,
  person_id INTEGER REFERENCES people,
  chat_id   INTEGER REFERENCES chats,
  action    TEXT NOT NULL,
  outcome   TEXT NOT NULL,
  detail    TEXT NOT NULL
) STRICT`;
