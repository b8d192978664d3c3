export const sites = `
-- NULL: never published. 'whole': its folder was published by name. 'linked': files are served as its pages name them.
ALTER TABLE workspaces ADD COLUMN site_scope TEXT;
UPDATE workspaces SET site_scope = iif(last_site_folder IN ('', 'public'), 'linked', 'whole')
  WHERE site_folder IS NOT NULL OR last_site_folder != '';

-- Which of its files may have come from the chat before that was recorded: 'all' or 'not pages'.
ALTER TABLE workspaces ADD COLUMN unmarked TEXT;
UPDATE workspaces SET unmarked = iif(id IN (
  SELECT workspace_id FROM workspace_openings WHERE chat_id IN (
    SELECT chat_id FROM attachments a JOIN messages m ON m.id = a.message_id
    WHERE a.name LIKE '%.htm%' OR a.name LIKE '%.zip' OR a.mime LIKE '%html%' OR a.mime LIKE '%zip%')
), 'all', 'not pages');

CREATE TABLE workspace_chat_files (
  workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  path         TEXT NOT NULL,
  hash         TEXT NOT NULL,
  size         INTEGER NOT NULL,
  version      TEXT, -- NULL: no longer at that path
  PRIMARY KEY (workspace_id, path, hash)
) STRICT, WITHOUT ROWID;

ALTER TABLE checkpoints ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0`;
