import { FullDisk } from '../base/store/full-disk.ts';
import { ActiveRequests } from '../chat/active-requests.ts';
import { Admission } from '../chat/admission.ts';
import { Attachments } from '../chat/attachments.ts';
import { AuditLog } from '../chat/audit.ts';
import type { Channel, ChannelName } from '../chat/channel.ts';
import { Chats } from '../chat/chats.ts';
import { Eraser } from '../chat/eraser.ts';
import { History } from '../chat/history.ts';
import { IgnoredLog } from '../chat/ignored.ts';
import { MemberNames } from '../chat/member-names.ts';
import { Outbox } from '../chat/outbox/outbox.ts';
import type { BaseParts, ChatParts } from '../chat/parts.ts';
import { People } from '../chat/people.ts';
import { Rules } from '../chat/rules.ts';
import { Turns } from '../chat/turns.ts';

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
    memberNames: new MemberNames(db, people),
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
    roleOf: async (person, group, mayBeStale) =>
      (await channels.get(group.channel)?.roleIn(group.address, people.addressesOf(person), mayBeStale)) ?? 'unknown',
  };
}
