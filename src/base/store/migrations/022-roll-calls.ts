// As JSON: the table, and the rows of it that count. No reference, since a reminder outlives its table to say so.
export const rollCalls = `
ALTER TABLE reminders ADD COLUMN roll_call TEXT;
ALTER TABLE fired_reminders ADD COLUMN roll_call TEXT`;
