const dropVotes = 'DELETE FROM poll_votes WHERE chat_id = new.chat_id AND external_id = new.external_id';

export const polls = `
CREATE TABLE polls (
  message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  poll       TEXT NOT NULL,             -- JSON: Poll
  closes_at  INTEGER,
  announced  INTEGER NOT NULL DEFAULT 0 -- 1: its closing has been dealt with
) STRICT;
CREATE INDEX polls_by_closing ON polls (closes_at) WHERE closes_at IS NOT NULL AND announced = 0;

-- A vote may come before its poll, so it names the poll as the channel does. A person has two rows for one poll only
-- after two records have turned out to be theirs, and then the later counts.
CREATE TABLE poll_votes (
  chat_id     INTEGER NOT NULL REFERENCES chats,
  external_id TEXT NOT NULL,
  person_id   INTEGER NOT NULL REFERENCES people,
  cast_at     INTEGER NOT NULL,
  stored_at   INTEGER NOT NULL,
  ballot      TEXT NOT NULL,            -- JSON: Vote['ballot']
  PRIMARY KEY (chat_id, external_id, person_id, cast_at)
) STRICT;
CREATE INDEX poll_votes_by_person ON poll_votes (person_id, chat_id);

CREATE TRIGGER poll_erased AFTER UPDATE OF erased ON messages WHEN new.erased = 1 BEGIN
  DELETE FROM polls WHERE message_id = new.id;
  ${dropVotes};
END;
CREATE TRIGGER poll_arrived_erased AFTER INSERT ON messages WHEN new.erased = 1 BEGIN
  ${dropVotes};
END;
-- A restore may learn of the deletion of a poll of which its snapshot has only votes.
CREATE TRIGGER poll_known_erased AFTER INSERT ON erased_messages BEGIN
  ${dropVotes};
END`;
