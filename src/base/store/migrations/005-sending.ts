export const sending = `
ALTER TABLE outbox ADD COLUMN part INTEGER NOT NULL DEFAULT 0;    -- its place in a text that was split
ALTER TABLE outbox ADD COLUMN mentions TEXT NOT NULL DEFAULT '[]'; -- JSON: OutgoingMention[]
ALTER TABLE outbox ADD COLUMN reaction TEXT;                       -- on the request; '' removes it

-- Requests that carry the bot's "working" reaction, so that it is removed after a restart too.
CREATE TABLE progress (
  message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE
) STRICT;

-- A handle tells the chat's disappearing-message timer, which must be known after the message has disappeared.
ALTER TABLE chats ADD COLUMN latest_handle TEXT;
CREATE TRIGGER keep_latest_handle AFTER INSERT ON messages WHEN new.handle IS NOT NULL BEGIN
  UPDATE chats SET latest_handle = new.handle WHERE id = new.chat_id AND person_id IS NOT NULL;
END;

-- What was sent to WhatsApp, for phones that could not decrypt it and ask again.
CREATE TABLE whatsapp_sent (
  id          INTEGER PRIMARY KEY,
  external_id TEXT NOT NULL UNIQUE,
  address     TEXT NOT NULL,
  message     BLOB NOT NULL,
  expires_at  INTEGER NOT NULL
) STRICT;
CREATE INDEX whatsapp_sent_by_expiry ON whatsapp_sent (expires_at)`;
