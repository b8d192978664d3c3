export const companion = `
ALTER TABLE chats ADD language TEXT;  -- NULL: the bot's
ALTER TABLE chats ADD time_zone TEXT; -- NULL: the bot's
ALTER TABLE outbox ADD file_as TEXT;  -- 'sticker' or 'voice'; NULL: a photo or a document
ALTER TABLE attachments ADD transcript TEXT; -- NULL: not listened to
ALTER TABLE messages ADD scheduled INTEGER NOT NULL DEFAULT 0; -- 1: a reminder made it, in its sender's name

CREATE TABLE reminders (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id   INTEGER NOT NULL REFERENCES chats,
  person_id INTEGER NOT NULL REFERENCES people,
  kind      TEXT NOT NULL,
  text      TEXT NOT NULL,
  due_at    INTEGER NOT NULL,
  zone      TEXT NOT NULL,
  pattern   TEXT -- JSON; NULL: only once
) STRICT;
CREATE INDEX reminders_by_time ON reminders (due_at);
CREATE INDEX reminders_by_chat ON reminders (chat_id)`;
