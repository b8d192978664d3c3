import { AuditLog } from '../actions/audit.ts';
import { ActiveRequests } from '../chat/active-requests.ts';
import { Admission } from '../chat/admission.ts';
import { Attachments } from '../chat/attachments.ts';
import { Cast } from '../chat/cast.ts';
import type { Channel, ChannelName } from '../chat/channel.ts';
import { Chats } from '../chat/chats.ts';
import { Eraser } from '../chat/eraser.ts';
import { History } from '../chat/history.ts';
import { IgnoredLog } from '../chat/ignored.ts';
import { Outbox } from '../chat/outbox.ts';
import { People } from '../chat/people.ts';
import { Rules } from '../chat/rules.ts';
import { Turns } from '../chat/turns.ts';
import type { RoleLookup } from '../chat/types.ts';
import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import type { Log } from '../log.ts';
import type { Database } from '../store/database.ts';
import type { DiskBudget } from '../store/disk-budget.ts';
import { FullDisk } from '../store/full-disk.ts';

export interface BaseParts {
  readonly db: Database;
  readonly home: Home;
  readonly settings: Settings;
  readonly log: Log;
  readonly budget: DiskBudget;
}

export interface ChatParts extends BaseParts {
  /** Filled in last, since the channels need the inbox. */
  readonly channels: Map<ChannelName, Channel>;
  readonly fullDisk: FullDisk;
  readonly people: People;
  readonly cast: Cast;
  readonly chats: Chats;
  readonly rules: Rules;
  readonly attachments: Attachments;
  readonly history: History;
  readonly eraser: Eraser;
  readonly outbox: Outbox;
  readonly turns: Turns;
  readonly admission: Admission;
  readonly active: ActiveRequests;
  readonly ignored: IgnoredLog;
  readonly audit: AuditLog;
  readonly roleOf: RoleLookup;
}

export function wireChat(base: BaseParts): ChatParts {
  const { db } = base;
  const channels = new Map<ChannelName, Channel>();
  const people = new People(db);
  const attachments = new Attachments({ ...base, channels });
  const stores = {
    ...base,
    channels,
    fullDisk: new FullDisk(base.log),
    people,
    attachments,
    cast: new Cast(db, people),
    chats: new Chats(db),
    rules: new Rules(db, base.settings),
    history: new History(db, people, attachments),
  };
  const outbox = new Outbox(stores);
  const active = new ActiveRequests();
  return {
    ...stores,
    outbox,
    turns: new Turns({ ...stores, outbox }),
    admission: new Admission(stores),
    active,
    eraser: new Eraser({ db, attachments, active }),
    ignored: new IgnoredLog(db),
    audit: new AuditLog(db),
    roleOf: async (person, group) =>
      (await channels.get(group.channel)?.roleIn(group.address, people.addressesOf(person))) ?? 'unknown',
  };
}
