export const operator = `
-- Limits that take the place of GROUP_DAILY_TOKENS and USER_DAILY_TOKENS. 0: none.
ALTER TABLE chats ADD daily_tokens INTEGER;
-- A table, so that the limit follows when two people turn out to be one.
CREATE TABLE person_limits (
  person_id    INTEGER PRIMARY KEY REFERENCES people,
  daily_tokens INTEGER NOT NULL
) STRICT;

ALTER TABLE workspaces ADD bytes INTEGER NOT NULL DEFAULT 0; -- as of its last change
ALTER TABLE workspaces ADD kept INTEGER NOT NULL DEFAULT 0;  -- 1: it does not expire
ALTER TABLE workspaces ADD taken_down INTEGER NOT NULL DEFAULT 0 CHECK (NOT taken_down OR site_folder IS NULL);

ALTER TABLE audit ADD verb TEXT;
ALTER TABLE audit ADD subject TEXT;           -- what it was done to, by its name at the time
ALTER TABLE audit ADD detail_indonesian TEXT; -- NULL: the same as in English
CREATE INDEX audit_by_outcome ON audit (outcome, id);

-- The rarer reasons, which a group's chatter would bury.
CREATE INDEX messages_ignored ON messages (id) WHERE reason != 'not-addressed'`;
