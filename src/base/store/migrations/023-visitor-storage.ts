// An area without a tab is a visitor's localStorage. An item's bytes come before its value, so that adding them up
// reads no values.
export const visitorStorage = `
CREATE TABLE storage_areas (
  id INTEGER PRIMARY KEY,
  site_id TEXT NOT NULL,
  visitor TEXT NOT NULL,
  tab TEXT NOT NULL,
  bytes INTEGER NOT NULL DEFAULT 0,
  serial INTEGER NOT NULL DEFAULT 0,
  was_left INTEGER NOT NULL DEFAULT 0,
  used_at INTEGER NOT NULL,
  UNIQUE (site_id, visitor, tab)
) STRICT;
CREATE TABLE storage_items (
  area_id INTEGER NOT NULL REFERENCES storage_areas ON DELETE CASCADE,
  key TEXT NOT NULL,
  bytes INTEGER NOT NULL,
  value TEXT NOT NULL,
  UNIQUE (area_id, key)
) STRICT`;
