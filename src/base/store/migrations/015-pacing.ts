export const pacing = `
ALTER TABLE outbox ADD priority TEXT NOT NULL DEFAULT 'answer'; -- or 'unasked', or 'mark'
ALTER TABLE outbox ADD late_at INTEGER;                         -- when it is sent later than this,
ALTER TABLE outbox ADD late_note TEXT;                          -- this line is added to its text
UPDATE outbox SET priority = 'unasked' WHERE request_id IS NULL;
UPDATE outbox SET priority = 'mark' WHERE reaction IN ('⏳', '') AND request_id NOT IN (SELECT message_id FROM reacted);

-- The same two for a scheduled request, until it has an answer.
CREATE TABLE expected_answers (
  message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  late_at    INTEGER NOT NULL,
  late_note  TEXT NOT NULL
) STRICT;

ALTER TABLE reminders ADD set_at INTEGER NOT NULL DEFAULT 0;
-- Once it was put back with the clock: the time that a repeating one had, or when a one-off had fired.
ALTER TABLE reminders ADD undone_at INTEGER;

-- One-off reminders that have fired, in case the clock turns out to have been ahead.
CREATE TABLE fired_reminders (
  id        INTEGER PRIMARY KEY,
  chat_id   INTEGER NOT NULL REFERENCES chats,
  person_id INTEGER NOT NULL REFERENCES people,
  kind      TEXT NOT NULL,
  text      TEXT NOT NULL,
  due_at    INTEGER NOT NULL,
  zone      TEXT NOT NULL,
  fired_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX fired_reminders_by_time ON fired_reminders (fired_at)`;
