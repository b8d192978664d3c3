// Names are not unique here: two private chats may be merged, each with a table of the same name.
export const tables = `
CREATE TABLE data_tables (
  id             INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id        INTEGER NOT NULL REFERENCES chats,
  name           TEXT NOT NULL,
  site_id        TEXT NOT NULL UNIQUE,
  columns        TEXT NOT NULL, -- JSON
  last_column    INTEGER NOT NULL,
  last_row       INTEGER NOT NULL DEFAULT 0,
  row_count      INTEGER NOT NULL DEFAULT 0,
  bytes          INTEGER NOT NULL DEFAULT 0,
  version        INTEGER NOT NULL DEFAULT 0, -- its latest finished change
  announced      INTEGER NOT NULL DEFAULT 0, -- the version up to which the chat has been told
  changed_at     INTEGER NOT NULL,
  deleted_at     INTEGER,
  may_read       TEXT NOT NULL DEFAULT 'anyone',
  may_add        TEXT NOT NULL DEFAULT 'members',
  notify         INTEGER NOT NULL DEFAULT 0,
  one_per_person INTEGER NOT NULL DEFAULT 0,
  published      INTEGER NOT NULL DEFAULT 0,
  taken_down     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX data_tables_by_chat ON data_tables (chat_id);

-- Admins are never listed: the channel knows who they are.
CREATE TABLE table_keepers (
  table_id  INTEGER NOT NULL REFERENCES data_tables ON DELETE CASCADE,
  person_id INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (table_id, person_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE table_sites (
  workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  table_id     INTEGER NOT NULL REFERENCES data_tables ON DELETE CASCADE,
  PRIMARY KEY (workspace_id, table_id)
) STRICT, WITHOUT ROWID;

-- Authors and the cells of person columns hold these ids, so that merging or forgetting someone rewrites no row.
CREATE TABLE table_people (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  table_id  INTEGER NOT NULL REFERENCES data_tables ON DELETE CASCADE,
  role      TEXT NOT NULL,             -- 'author', 'visitor' or 'cell'
  person_id INTEGER REFERENCES people, -- NULL: a visitor, or an author who asked to be forgotten
  visitor   TEXT                       -- the hash of a visitor's key
) STRICT;
CREATE INDEX table_people_by_table ON table_people (table_id, role, person_id, visitor);
CREATE INDEX table_people_by_person ON table_people (person_id);

-- Each state of each row: it holds from the table's version 'since' up to but excluding 'until'.
CREATE TABLE table_rows (
  table_id INTEGER NOT NULL REFERENCES data_tables ON DELETE CASCADE,
  number   INTEGER NOT NULL,
  since    INTEGER NOT NULL,
  until    INTEGER,
  author   INTEGER NOT NULL, -- in table_people
  at       INTEGER NOT NULL,
  cells    TEXT NOT NULL     -- JSON, by column id
) STRICT;
CREATE INDEX table_rows_by_number ON table_rows (table_id, number, since, until, author);
CREATE INDEX table_rows_by_since ON table_rows (table_id, since, number);
CREATE INDEX table_rows_by_until ON table_rows (table_id, until, number) WHERE until IS NOT NULL;

CREATE TABLE table_changes (
  table_id      INTEGER NOT NULL REFERENCES data_tables ON DELETE CASCADE,
  number        INTEGER NOT NULL,
  kind          TEXT NOT NULL,
  author        INTEGER NOT NULL, -- in table_people
  via           TEXT NOT NULL,
  at            INTEGER NOT NULL,
  row_count     INTEGER NOT NULL,
  column_change TEXT,             -- JSON
  undoes        INTEGER,
  is_undone     INTEGER NOT NULL DEFAULT 0,
  key           TEXT,             -- a hash by which a retry is known
  PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX table_changes_by_key ON table_changes (table_id, key) WHERE key IS NOT NULL`;
