export const movingIn = `
-- Fingerprints of what 'import' has dealt with.
CREATE TABLE imported (
  key TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- Who has used /forget me, and where /reset was used: 'import' must not bring in what those would have erased.
CREATE TABLE forgotten_people (
  person_id INTEGER PRIMARY KEY REFERENCES people
) STRICT;
CREATE TABLE reset_chats (
  chat_id INTEGER PRIMARY KEY REFERENCES chats
) STRICT`;
