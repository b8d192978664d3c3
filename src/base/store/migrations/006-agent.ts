export const agent = `
-- Not unique by day, person and chat, so that nothing is lost when two people turn out to be one.
CREATE TABLE usage (
  id        INTEGER PRIMARY KEY,
  day       TEXT NOT NULL, -- YYYY-MM-DD in the bot's time zone
  person_id INTEGER REFERENCES people,
  chat_id   INTEGER REFERENCES chats,
  calls     INTEGER NOT NULL DEFAULT 1,
  tokens    INTEGER NOT NULL
) STRICT;
CREATE INDEX usage_by_day ON usage (day, person_id, chat_id);

ALTER TABLE chats ADD instructions TEXT`;
