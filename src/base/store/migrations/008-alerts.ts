export const alerts = `
-- Has its one row from a failed answer until the next good one.
CREATE TABLE ai_outage (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  since INTEGER NOT NULL,
  turns INTEGER NOT NULL DEFAULT 1,
  told INTEGER NOT NULL DEFAULT 0
) STRICT;
`;
