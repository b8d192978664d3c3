import type { BaseParts } from '../base/parts.ts';
import type { FullDisk } from '../base/store/full-disk.ts';
import type { ActiveRequests } from './active-requests.ts';
import type { Albums } from './albums.ts';
import type { Attachments } from './attachments.ts';
import type { AuditLog } from './audit.ts';
import type { Channel, ChannelName } from './channel.ts';
import type { Chats } from './chats.ts';
import type { Events } from './events.ts';
import type { History } from './history.ts';
import type { IgnoredLog } from './ignored.ts';
import type { MemberNames } from './member-names.ts';
import type { Owners } from './owners.ts';
import type { People } from './people.ts';
import type { Rules } from './rules.ts';
import type { RoleLookup } from './types.ts';

/** What the bot knows of its chats and people. */
export interface Stores extends BaseParts {
  /** Filled in last, since the channels need the inbox. */
  readonly channels: Map<ChannelName, Channel>;
  readonly fullDisk: FullDisk;
  readonly people: People;
  readonly owners: Owners;
  readonly memberNames: MemberNames;
  readonly chats: Chats;
  readonly rules: Rules;
  readonly attachments: Attachments;
  readonly history: History;
  readonly albums: Albums;
  readonly active: ActiveRequests;
  readonly ignored: IgnoredLog;
  readonly audit: AuditLog;
  readonly events: Events;
  readonly roleOf: RoleLookup;
}
