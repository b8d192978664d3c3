export const importing = `
-- Fingerprints of what 'import' has dealt with.
CREATE TABLE imported (
  key TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- The last /forget me of each person and /reset of each chat. Neither 'import' nor 'restore' may bring in what they cover.
CREATE TABLE forgotten_people (
  person_id INTEGER PRIMARY KEY REFERENCES people,
  at        INTEGER NOT NULL
) STRICT;
CREATE TABLE reset_chats (
  chat_id INTEGER PRIMARY KEY REFERENCES chats,
  at      INTEGER NOT NULL
) STRICT`;
