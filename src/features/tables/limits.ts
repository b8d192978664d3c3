export const MAX_TABLES = 50;
/** Deleted tables of one chat that can still be brought back. */
export const MAX_DELETED = 20;
export const MAX_COLUMNS = 30;
export const MAX_ROWS = 25_000;
export const MAX_NAME_LENGTH = 40;
export const MAX_TEXT_LENGTH = 1_000;
export const MAX_ROW_BYTES = 8_000;
/** The rows of one table, without its history. */
export const MAX_TABLE_MB = 20;
/** Of a number or an amount. So many survive a float unchanged. */
export const MAX_DIGITS = 15;
export const MAX_DECIMALS = 6;

/** The history reaches back so many changes, or so many replaced and removed rows. */
export const MAX_CHANGES = 10_000;
export const MAX_OLD_ROWS = 2 * MAX_ROWS;
/** Writes to one table, the one in progress included. Visitors get half, so that they cannot shut the chat out. */
export const MAX_WAITING = 200;

/** What a page sends at once: several times the largest row, even with every byte escaped. */
export const MAX_POST_KB = 64;
export const MAX_WRITE_KEY_LENGTH = 64;

export const MAX_CONDITIONS = 20;
export const MAX_ROWS_AT_ONCE = 200;
export const MAX_GROUPS = 200;
/** Of one change or announcement. */
export const MAX_ROWS_SHOWN = 20;
