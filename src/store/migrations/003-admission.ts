export const admission = `
ALTER TABLE chats ADD approval TEXT;      -- an owner's 'approved' or 'refused'; NULL: it depends on who is in the group
ALTER TABLE chats ADD admitted INTEGER;   -- the last verdict, for when the channel cannot be asked
ALTER TABLE chats ADD muted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chats ADD trigger_mode TEXT NOT NULL DEFAULT 'name';

CREATE INDEX people_by_phone ON people (phone);

CREATE TABLE blocks (
  person_id INTEGER PRIMARY KEY REFERENCES people
) STRICT;

-- Messages that were ignored without being stored. The stored ones carry their own reason.
CREATE TABLE ignored (
  id     INTEGER PRIMARY KEY AUTOINCREMENT,
  at     INTEGER NOT NULL,
  reason TEXT NOT NULL
) STRICT`;
