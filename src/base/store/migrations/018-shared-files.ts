export const sharedFiles = `
-- Attachments with the same content share a file, so erasing one asks who else needs it.
CREATE INDEX attachments_by_file ON attachments (file) WHERE file IS NOT NULL`;
