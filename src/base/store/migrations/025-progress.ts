export const progress = `
-- The message that tells how a running turn is getting on.
CREATE TABLE progress_messages (
  request_id  INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  external_id TEXT NOT NULL,
  sent_at     INTEGER,      -- of the first attempt; NULL: nobody can have seen it
  ended_text  TEXT NOT NULL -- what it says once the turn is over
) STRICT;

ALTER TABLE outbox ADD edits TEXT;              -- the sent message that gets this text,
ALTER TABLE outbox ADD edits_sent_at INTEGER;   -- and when that was sent
ALTER TABLE outbox ADD is_last_edit INTEGER NOT NULL DEFAULT 0;

-- The calls of a turn that has not come to an answer.
CREATE TABLE unfinished_work (
  request_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  steps      TEXT NOT NULL, -- JSON: Step[]
  at         INTEGER NOT NULL
) STRICT;
CREATE TRIGGER unfinished_work_erased AFTER UPDATE OF erased ON messages WHEN new.erased = 1 BEGIN
  DELETE FROM unfinished_work WHERE request_id = new.id;
END`;
