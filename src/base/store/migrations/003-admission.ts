export const admission = `
ALTER TABLE chats ADD approval TEXT;      -- an owner's 'approved' or 'refused'; NULL: it depends on who is in the group
ALTER TABLE chats ADD admitted INTEGER;   -- the last verdict, for when the channel cannot be asked
ALTER TABLE chats ADD muted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chats ADD trigger_mode TEXT NOT NULL DEFAULT 'name';

CREATE INDEX people_by_phone ON people (phone);

CREATE TABLE cast_names (
  chat_id   INTEGER NOT NULL REFERENCES chats,
  key       TEXT NOT NULL, -- the name in lower case
  base      TEXT NOT NULL, -- the key without its number
  name      TEXT NOT NULL,
  person_id INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (chat_id, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX cast_names_by_person ON cast_names (person_id, chat_id);

CREATE TABLE blocks (
  person_id INTEGER PRIMARY KEY REFERENCES people
) STRICT;

-- Messages that were ignored without being stored. The stored ones carry their own reason.
CREATE TABLE ignored (
  id     INTEGER PRIMARY KEY AUTOINCREMENT,
  at     INTEGER NOT NULL,
  reason TEXT NOT NULL
) STRICT`;
