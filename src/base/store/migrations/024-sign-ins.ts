// Both are found by a hash, so the database and its backups hold nothing that signs anybody in.
export const signIns = `
CREATE TABLE login_links (
  hash       TEXT PRIMARY KEY,
  site_id    TEXT NOT NULL,
  person_id  INTEGER NOT NULL REFERENCES people,
  expires_at INTEGER NOT NULL,
  UNIQUE (person_id, site_id)
) STRICT;

CREATE TABLE sign_ins (
  id         INTEGER PRIMARY KEY,
  site_id    TEXT NOT NULL,
  visitor    TEXT NOT NULL,
  person_id  INTEGER NOT NULL REFERENCES people,
  chat_id    INTEGER NOT NULL REFERENCES chats, -- whose site it was then
  expires_at INTEGER NOT NULL,
  UNIQUE (site_id, visitor)
) STRICT;
CREATE INDEX sign_ins_by_person ON sign_ins (person_id, id)`;
