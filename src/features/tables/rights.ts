import { hash } from 'node:crypto';
import { Denial, Refusal } from '../../base/errors.ts';
import type { GroupRole } from '../../chat/channel.ts';
import { actionPhrases } from '../../chat/phrases/actions.ts';
import type { Actor, Chat, Person } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { fold } from './columns.ts';
import { rightsPhrases as phrases, tablePhrases } from './phrases/core.ts';
import type { Mark, RowStore } from './rows.ts';
import type { StoredTable, TableStore } from './store.ts';
import type { Audience, Rights, User } from './types.ts';

type Role = Exclude<GroupRole, 'unknown'>;

/** One user's hold on one table, good for one use. */
export interface Grant {
  readonly user: User;
  readonly role: Role;
  readonly table: StoredTable & { readonly may: Rights };
  /** How the table will know what they write. */
  readonly mark: Mark;
  /** The authors that are this user. */
  readonly own: readonly number[];
}

export function userOf({ person, chat }: Pick<Actor, 'person' | 'chat'>): User {
  return { kind: 'chat', person, chat };
}

export function inChat(user: User): Extract<User, { kind: 'chat' }> {
  if (user.kind !== 'chat') throw new Denial(phrases.chatOnly);
  return user;
}

export function demand({ table }: Grant, right: keyof Rights): void {
  if (!table.may[right]) throw new Denial(phrases[right](table.name));
}

export function namedIn<Table extends StoredTable>(tables: readonly Table[], name: string): Table | undefined {
  return tables.find((table) => fold(table.name) === fold(name));
}

/** Who reaches which table, and what they may do there. Nothing is remembered from one use to the next. */
export class Access {
  constructor(
    private readonly parts: Pick<Core, 'db' | 'chats' | 'rules' | 'roleOf'>,
    private readonly store: TableStore,
    private readonly rows: RowStore,
    private readonly isWorkspacePublished: (id: string) => boolean,
  ) {}

  /** All that exists for this user. */
  reachable(user: User): StoredTable[] {
    if (user.kind === 'chat') return this.store.ofChat(user.chat.id);
    if (user.kind === 'program')
      return this.store.attachedTo(user.workspaceId).filter(({ chatId }) => chatId === user.chat.id);
    const own = this.store.published(user.siteId);
    if (own) return [own];
    if (!this.isWorkspacePublished(user.siteId)) return [];
    return this.store.attachedTo(user.siteId).filter(({ takenDown }) => !takenDown);
  }

  async grant(user: User, nameOrId: string | number, isToWrite = false): Promise<Grant> {
    const table = this.#find(user, nameOrId);
    const role = await this.roleOf(user, table.chatId, isToWrite);
    return this.renew({ user, role, table });
  }

  /** After a wait, in which the table or its rules may have changed. */
  renew({ user, role, table }: Pick<Grant, 'user' | 'role'> & { table: StoredTable }): Grant {
    return this.on(this.#find(user, table.id), user, role);
  }

  on(table: StoredTable, user: User, role: Role): Grant {
    const member = user.kind === 'visitor' || role === 'outsider' ? undefined : user.person;
    const keep = member !== undefined && (role === 'admin' || this.store.keeperIds(table.id).includes(member.id));
    const isAmong = (audience: Audience): boolean =>
      keep || audience === 'anyone' || (audience === 'members' && member !== undefined);
    const key = 'siteId' in user && user.key ? hash('sha256', user.key, 'base64') : null;
    const asVisitor: Mark = { role: 'visitor', visitor: key };
    const mark: Mark = member ? { role: 'author', personId: member.id } : asVisitor;
    const own = [member && mark, key && asVisitor].flatMap((one) => (one ? this.rows.idsOf(table.id, one) : []));
    const may = { read: isAmong(table.read), add: isAmong(table.add), keep };
    return { user, role, mark, own, table: { ...table, may } };
  }

  /** On a page, someone who has left or is blocked is a visitor like any other. */
  async roleOf(user: User, chatId: number, isToWrite = false): Promise<Role> {
    if (user.kind === 'visitor') return 'outsider';
    // Pages read at every change, so they go by the channel's own list, which it drops whenever the group changes.
    // So do programs, whose loops would otherwise flood WhatsApp with queries.
    const mayBeStale = user.kind === 'program' || (user.kind === 'signed-in' && !isToWrite);
    const role = await this.roleIn(this.parts.chats.get(chatId), user.person, mayBeStale);
    if (role === 'outsider' && user.kind !== 'signed-in') throw new Denial(phrases.membersOnly);
    return role;
  }

  async roleIn(chat: Chat, person: Person, mayBeStale = false): Promise<Role> {
    const { db, rules, roleOf } = this.parts;
    if (rules.silence(chat, person, { whileMuted: true })) return 'outsider';
    if (chat.kind === 'private')
      return db.get('SELECT 1 FROM chats WHERE id = ? AND person_id = ?', chat.id, person.id) ? 'admin' : 'outsider';
    const role = await roleOf(person, chat, mayBeStale);
    if (role === 'unknown') throw new Denial(actionPhrases.roleUnknown);
    // Otherwise joining again, through any invite link, would make them a keeper with nobody's say.
    if (role === 'outsider') this.store.dropKeeper(chat.id, person.id);
    return role;
  }

  #find(user: User, nameOrId: string | number): StoredTable {
    const tables = this.reachable(user);
    const table = typeof nameOrId === 'number' ? tables.find(({ id }) => id === nameOrId) : namedIn(tables, nameOrId);
    if (table) return table;
    if (typeof nameOrId === 'number' || user.kind !== 'chat') throw new Refusal(tablePhrases.gone);
    const deleted = namedIn(this.store.deletedIn(user.chat.id), nameOrId);
    if (deleted) throw new Refusal(tablePhrases.deleted(deleted.name));
    const names = tables.map(({ name }) => name);
    throw new Refusal(tablePhrases.notFound(nameOrId, names));
  }
}
