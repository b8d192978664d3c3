export const owners = `
CREATE TABLE claims (
  person_id INTEGER PRIMARY KEY REFERENCES people,
  holds     INTEGER NOT NULL -- 0: the operator removed this owner, which a restore must not undo
) STRICT;

-- 1: admitted while there is no owner. 0: the bot was put in after it was linked.
ALTER TABLE chats ADD established INTEGER;
UPDATE chats SET established = 1 WHERE person_id IS NULL AND admitted = 1
  AND EXISTS (SELECT 1 FROM messages WHERE chat_id = chats.id AND (state = 'done' OR sender_id IS NULL));

-- The bot's own accounts whose groups have been noted. '': the one that it was linked to before this table.
CREATE TABLE linked_accounts (
  channel TEXT NOT NULL,
  account TEXT NOT NULL,
  PRIMARY KEY (channel, account)
) STRICT, WITHOUT ROWID;
INSERT INTO linked_accounts SELECT DISTINCT channel, '' FROM chats WHERE admitted NOTNULL`;
