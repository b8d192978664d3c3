import type { Identity } from '../../chat/channel.ts';
import type { Chat, Person } from '../../chat/types.ts';
import type { Period } from '../../chat/wording/periods.ts';

export const COLUMN_TYPES = ['text', 'number', 'money', 'date', 'yesno', 'person'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export interface Column {
  /** Counted from 1 within its table. It outlasts a rename and is never given out again. */
  readonly id: number;
  readonly name: string;
  readonly type: ColumnType;
}
export type NewColumn = Omit<Column, 'id'>;

/** A person as a table shows them. The name is the one that they have in its chat, so it holds no phone number. */
export interface Named {
  readonly id: number;
  readonly name: string;
}

/** Text is a string, a date `YYYY-MM-DD`, money a whole number and `yesno` a boolean. A member is `Named`, others text. */
export type Value = string | number | boolean | Named;

/** By column id. An empty cell is absent. */
export type Cells = Readonly<Record<number, Value>>;

/** By column id. `null` empties a cell. */
export type NewCells = Readonly<Record<number, Value | null>>;

export type Author = Named | 'visitor' | 'forgotten';

export interface Row {
  /** Counted from 1. It never changes and never passes to another row. */
  readonly number: number;
  /** Who added it, and when. */
  readonly by: Author;
  readonly at: number;
  /** The user who asked added it. */
  readonly isOwn: boolean;
  readonly cells: Cells;
}

export const AUDIENCES = ['keepers', 'members', 'anyone'] as const;
export type Audience = (typeof AUDIENCES)[number];

export interface TableOptions {
  readonly read: Audience;
  readonly add: Audience;
  readonly notify: boolean;
  /** Each author may have one row, as in a vote. */
  readonly onePerPerson: boolean;
  /** Its ready-made page is open. */
  readonly published: boolean;
}

export interface Table extends TableOptions {
  readonly id: number;
  readonly chatId: number;
  readonly name: string;
  /** Of its ready-made page. Whoever knows it has the link. */
  readonly siteId: string;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  /** Of its rows as they are now. */
  readonly bytes: number;
  /** The number of its latest change to rows or columns. */
  readonly version: number;
  readonly changedAt: number;
  readonly deletedAt: number | null;
  /** The operator has closed it to every page, and only they can allow it again. */
  readonly takenDown: boolean;
}

/** Whoever uses a table. `siteId` is the site whose page they are on: a table's own, or a workspace's. */
export type User =
  | { readonly kind: 'chat'; readonly person: Person; readonly chat: Chat }
  /** Run by that person in that chat. It reaches only those of the chat's tables that are attached to its workspace. */
  | { readonly kind: 'program'; readonly person: Person; readonly chat: Chat; readonly workspaceId: string }
  | { readonly kind: 'signed-in'; readonly person: Person; readonly siteId: string; readonly key?: string | undefined }
  /** With a `key`, a visitor owns the rows that were added with it, and still does after signing in. */
  | { readonly kind: 'visitor'; readonly siteId: string; readonly key?: string | undefined };

export interface Rights {
  /** Every row. Without it, someone who may add still reads their own. */
  readonly read: boolean;
  /** Also to change and remove their own rows. */
  readonly add: boolean;
  /** To change and remove every row, and in the chat to manage the table. */
  readonly keep: boolean;
}

/** A table, with what one user could do when it was opened. The service asks again at each use. */
export interface OpenTable extends Table {
  readonly may: Rights;
}

/** A column's id, a row's author, the day on which it was added, or its number. */
export type Field = number | 'by' | 'at' | 'number';

export const COMPARISONS = ['=', '!=', '<', '<=', '>', '>=', 'contains'] as const;

/** Text is compared without regard to case, and an empty `yesno` counts as no. `null` stands for an empty cell. */
export interface Condition {
  readonly field: Field;
  readonly is: (typeof COMPARISONS)[number];
  readonly value: Value | null;
}

/** A row must meet all of it. */
export interface Filter {
  readonly where?: readonly Condition[] | undefined;
  /** Goes by the first date column. Where there is none, or its cell is empty, by when the row was added. */
  readonly period?: Period | undefined;
  /** Words that must all be somewhere in the row. */
  readonly search?: string | undefined;
}

export interface RowQuery extends Filter {
  /** By number, unless this says otherwise. */
  readonly sort?: { readonly field: Field; readonly descending?: boolean | undefined } | undefined;
  readonly offset?: number | undefined;
  /** At most `MAX_ROWS_AT_ONCE`, which is the default. */
  readonly limit?: number | undefined;
}

export interface SomeRows {
  readonly table: OpenTable;
  readonly rows: readonly Row[];
}

export interface FoundRows extends SomeRows {
  /** Of all that match. */
  readonly count: number;
}

export interface TotalsQuery extends Filter {
  /** Ids of number or money columns. With none, rows are only counted. */
  readonly columns: readonly number[];
  readonly groupBy?: Field | undefined;
  /** For grouping by a date. The key is then `YYYY-MM` or `YYYY`. */
  readonly per?: 'day' | 'month' | 'year' | undefined;
}

/** Exact, such as `-1500.25`. `Intl.NumberFormat` formats it without rounding through a float. */
export type Decimal = `${number}`;

export interface Total {
  readonly count: number;
  /** In the order of the query's columns. */
  readonly sums: readonly Decimal[];
}

export interface Totals extends Total {
  /** Dates in their order, others largest first. At most `MAX_GROUPS` of `groupCount`. */
  readonly groups: readonly (Total & { readonly key: Value | null })[];
  readonly groupCount: number;
}

export interface MissingQuery extends Filter {
  /** What says whose a row is. By default a person column, else a text column of members' names, else the author. */
  readonly by?: number | 'by' | undefined;
}

export interface Missing {
  readonly people: readonly Person[];
  /** Members whom the bot has never met. They have no row either, but cannot be named. */
  readonly neverMet: number;
  /** Those same members as the channel lists them, for a mention. */
  readonly strangers: readonly Identity[];
  readonly memberCount: number;
  readonly by: Column | 'by';
  /** Rows that match but name no member, or more than one. */
  readonly unmatched: number;
}

/** Without `before` it was added, and without `after` removed. */
export interface Difference<Thing> {
  readonly before?: Thing | undefined;
  readonly after?: Thing | undefined;
}

export interface Change {
  /** The table's version after it. */
  readonly number: number;
  readonly kind: 'add' | 'update' | 'remove' | 'column' | 'undo';
  readonly by: Author;
  readonly via: 'chat' | 'page';
  readonly at: number;
  readonly rowCount: number;
  /** The first `MAX_ROWS_SHOWN` of them. */
  readonly rows: readonly Difference<Row>[];
  readonly column?: Difference<Column> | undefined;
  /** For an undo, the change that it took back. */
  readonly undoes?: number | undefined;
  readonly isUndone: boolean;
}

export interface Written {
  readonly table: Table;
  readonly change: Change;
  /** The same user had sent the same write with the same key, so nothing was done again. */
  readonly isRepeat: boolean;
}

export interface WriteOptions {
  /** Tells a retry from a new write. */
  readonly key?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Rows from pages that the chat has not been told of, and that are still there. */
export interface News {
  readonly table: Table;
  readonly count: number;
  /** The first `MAX_ROWS_SHOWN`. None where members may not read them. */
  readonly rows: readonly Row[];
}

/** Without a `change`, it was its options, keepers, sites or existence that changed. */
export type TableListener = (table: Table, change?: Change) => void;
