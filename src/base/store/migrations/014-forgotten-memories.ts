export const forgottenMemories = `
-- Random, since a restore gives numbers out anew. NULL in older rows, which go by their number.
ALTER TABLE memories ADD COLUMN token TEXT;

-- No text, and no hash of it: a short fact could be guessed from one.
CREATE TABLE forgotten_memories (token TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Until now, forgetting was all that left a gap in the numbers.
WITH RECURSIVE given (id) AS (
  SELECT seq FROM sqlite_sequence WHERE name = 'memories' UNION ALL SELECT id - 1 FROM given WHERE id > 1
)
INSERT INTO forgotten_memories SELECT CAST(id AS TEXT) FROM given WHERE id NOT IN (SELECT id FROM memories)`;
