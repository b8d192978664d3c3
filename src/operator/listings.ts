// Groups and people as the operator sees them.
import type { Database } from '../base/store/database.ts';
import { type Listing, type ListQuery, listRows } from '../base/store/listing.ts';
import type { ChannelName } from '../chat/channel.ts';
import type { ChatRules } from '../chat/rules.ts';

interface Spender {
  readonly id: number;
  readonly channel: ChannelName;
  /** Its number, such as `#7`, if it has no name. */
  readonly name: string;
  readonly tokens: number;
  /** Its own limit. Null: the setting's. */
  readonly dailyTokens: number | null;
}

export type GroupRow = Spender & Pick<ChatRules, 'approval' | 'admitted' | 'muted'>;

export interface PersonRow extends Spender {
  readonly phone: string | null;
  readonly blocked: 0 | 1;
}

const GROUP_FILTERS = { all: '1', shutOut: 'admitted = 0', muted: 'muted', limited: 'dailyTokens IS NOT NULL' };
const PERSON_FILTERS = { all: '1', blocked: 'blocked', limited: 'dailyTokens IS NOT NULL' };
export type GroupFilter = keyof typeof GROUP_FILTERS;
export type PersonFilter = keyof typeof PERSON_FILTERS;

const BUSIEST_FIRST = 'tokens DESC, id DESC';
const spentBy = (column: string): string =>
  `(SELECT ${column} AS spender, sum(tokens) AS spent FROM usage WHERE day = ? GROUP BY spender)`;

/** With the tokens used on `day` (see `TokenBudgets.day`), the busiest first. */
export function listGroups(db: Database, day: string, query: ListQuery<GroupFilter>): Listing<GroupRow> {
  const select = `SELECT id, channel, coalesce(name, '#' || id) AS name, approval, muted, daily_tokens AS dailyTokens,
      CASE WHEN channel != 'whatsapp' THEN 1 ELSE coalesce(approval = 'approved', admitted) END AS admitted,
      coalesce(spent, 0) AS tokens
    FROM chats LEFT JOIN ${spentBy('chat_id')} ON spender = id WHERE person_id IS NULL`;
  const where = GROUP_FILTERS[query.filter ?? 'all'];
  return listRows(
    db,
    { select, values: [day], searched: ['name'], numbered: true, where, order: BUSIEST_FIRST },
    query,
  );
}

/** Like `listGroups`. Part of a phone number is found as people type it, such as `0812-34`. */
export function listPeople(db: Database, day: string, query: ListQuery<PersonFilter>): Listing<PersonRow> {
  const select = `SELECT id, channel, coalesce(name, '#' || id) AS name, phone, daily_tokens AS dailyTokens,
      id IN (SELECT person_id FROM blocks) AS blocked, coalesce(spent, 0) AS tokens
    FROM people LEFT JOIN person_limits ON person_id = id LEFT JOIN ${spentBy('person_id')} ON spender = id`;
  const { search = '', filter = 'all' } = query;
  const digits = /^\+?(\d+)$/.exec(search.replace(/[\s\p{Pd}\p{Cf}.()]/gu, ''))?.[1];
  const searched = ['name', 'phone', "iif(phone LIKE '62%', '0' || substr(phone, 3), NULL)"];
  const source = {
    select,
    values: [day],
    searched,
    numbered: true,
    where: PERSON_FILTERS[filter],
    order: BUSIEST_FIRST,
  };
  return listRows(db, source, { ...query, search: digits ?? search });
}
