import type { Database } from '../../base/store/database.ts';
import { type Listing, type ListQuery, listRows } from '../../base/store/listing.ts';
import { WORKSPACE_COLUMNS, type Workspace } from './store.ts';

export interface WorkspaceRow extends Workspace {
  /** As of its last change, without checkpoints. */
  readonly bytes: number;
  readonly creator: string;
  /** Null for a personal workspace. */
  readonly groupName: string | null;
}

const LARGEST_FIRST = 'bytes DESC, id';
const VIEWS = {
  all: { where: '1', order: LARGEST_FIRST },
  published: { where: 'siteFolder IS NOT NULL', order: 'touchedAt DESC, id' },
  expiring: { where: 'NOT kept AND deletedAt IS NULL', order: 'touchedAt, id' },
  takenDown: { where: 'takenDown', order: LARGEST_FIRST },
  kept: { where: 'kept', order: LARGEST_FIRST },
  deleted: { where: 'deletedAt IS NOT NULL', order: 'deletedAt, id' },
};
export type WorkspaceFilter = keyof typeof VIEWS;

const SELECT = `SELECT ${WORKSPACE_COLUMNS}, bytes,
    (SELECT coalesce(p.name, '#' || p.id) FROM people p WHERE p.id = creator_id) AS creator,
    (SELECT coalesce(c.name, '#' || c.id) FROM chats c WHERE c.id = group_id) AS groupName
  FROM workspaces`;

/** Everyone's workspaces, so for the operator alone and never for a chat. A site's link finds its workspace. */
export function listWorkspaces(db: Database, query: ListQuery<WorkspaceFilter>): Listing<WorkspaceRow> {
  const { search = '', filter = 'all' } = query;
  const linked = idInSiteLink(search);
  // Ids are random letters, in which a short word would be found by chance.
  const searched = linked || /^[a-z2-7]{26}$/.test(search) ? ['id', 'name'] : ['name', 'creator', 'groupName'];
  return listRows(db, { select: SELECT, searched, ...VIEWS[filter] }, { ...query, search: linked ?? search });
}

export function idInSiteLink(text: string): string | undefined {
  return /\/site\/(\w+)/.exec(text)?.[1];
}
