// Names are not unique here: two people's records may be merged, each with a workspace of the same name.
export const workspaces = `
CREATE TABLE workspaces (
  id          TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  creator_id  INTEGER NOT NULL REFERENCES people, -- owns a personal workspace; has no rights in a group's
  group_id    INTEGER REFERENCES chats,           -- NULL: personal
  created_at  INTEGER NOT NULL,
  touched_at  INTEGER NOT NULL,
  chat_id     INTEGER NOT NULL REFERENCES chats,  -- where it was last used, and where its warning goes
  warned_at   INTEGER,
  deleted_at  INTEGER,
  last_site_folder TEXT NOT NULL DEFAULT '',      -- what a bare 'publish' goes back to
  site_folder TEXT                                -- NULL: not published; '': all of it
) STRICT, WITHOUT ROWID;
CREATE INDEX workspaces_by_creator ON workspaces (creator_id);
CREATE INDEX workspaces_by_group ON workspaces (group_id);

-- The members with whom a group workspace is shared. Admins are never listed: the channel knows who they are.
CREATE TABLE workspace_shares (
  workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  person_id    INTEGER NOT NULL REFERENCES people,
  PRIMARY KEY (workspace_id, person_id)
) STRICT, WITHOUT ROWID;

-- The chats in which a workspace was created or chosen. A personal one is out of reach in any other group.
CREATE TABLE workspace_openings (
  workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  chat_id      INTEGER NOT NULL REFERENCES chats,
  PRIMARY KEY (workspace_id, chat_id)
) STRICT, WITHOUT ROWID;

-- The files of each are in data/checkpoints/<workspace id>/.
CREATE TABLE checkpoints (
  id           INTEGER PRIMARY KEY AUTOINCREMENT,
  workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  request_id   INTEGER NOT NULL, -- tells one turn from the next; the message may be gone
  person_id    INTEGER NOT NULL REFERENCES people,
  at           INTEGER NOT NULL,
  kind         TEXT NOT NULL,    -- 'change' or 'undo'
  undone_by    INTEGER,
  changes      TEXT NOT NULL     -- JSON
) STRICT;
CREATE INDEX checkpoints_by_workspace ON checkpoints (workspace_id, id);

CREATE TABLE current_workspaces (
  person_id    INTEGER NOT NULL REFERENCES people,
  chat_id      INTEGER NOT NULL REFERENCES chats,
  workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  PRIMARY KEY (person_id, chat_id)
) STRICT, WITHOUT ROWID`;
