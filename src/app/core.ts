import { Alerts } from '../ai/alerts.ts';
import { AiClient } from '../ai/client.ts';
import { livePersona } from '../ai/persona/live.ts';
import { KnownNumbers } from '../ai/privacy/known-numbers.ts';
import { createBackend } from '../ai/providers/choose.ts';
import { TokenBudgets } from '../ai/token-budgets.ts';
import { FullDisk } from '../base/store/full-disk.ts';
import { ActiveRequests } from '../chat/active-requests.ts';
import { Admission } from '../chat/admission.ts';
import { Attachments } from '../chat/attachments.ts';
import { AuditLog } from '../chat/audit.ts';
import type { Channel, ChannelName } from '../chat/channel.ts';
import { Chats } from '../chat/chats.ts';
import { Eraser } from '../chat/eraser.ts';
import { Events } from '../chat/events.ts';
import { History } from '../chat/history.ts';
import { IgnoredLog } from '../chat/ignored.ts';
import { MemberNames } from '../chat/member-names.ts';
import { Outbox } from '../chat/outbox/outbox.ts';
import type { BaseParts, ChatParts } from '../chat/parts.ts';
import { People } from '../chat/people.ts';
import { Rules } from '../chat/rules.ts';
import { Turns } from '../chat/turns.ts';
import type { Core } from '../features/feature.ts';
import type { Sandbox } from '../sandbox/types.ts';

export function createChat({ db, home, settings, log, diskBudget }: BaseParts): ChatParts {
  const channels = new Map<ChannelName, Channel>();
  const fullDisk = new FullDisk(log);
  const people = new People(db);
  const memberNames = new MemberNames(db, people);
  const chats = new Chats(db);
  const rules = new Rules(db, settings);
  const attachments = new Attachments({ db, home, settings, diskBudget, channels });
  const history = new History(db, people, attachments);
  const outbox = new Outbox({
    db,
    home,
    settings,
    log,
    diskBudget,
    chats,
    channels,
    history,
    people,
    memberNames,
    rules,
  });
  const active = new ActiveRequests();
  return {
    db,
    home,
    settings,
    log,
    diskBudget,
    channels,
    fullDisk,
    people,
    memberNames,
    chats,
    rules,
    attachments,
    history,
    outbox,
    active,
    events: new Events(),
    turns: new Turns({ db, settings, log, fullDisk, chats, rules, history, outbox, channels }),
    admission: new Admission({ settings, log, people, chats, rules, channels }),
    eraser: new Eraser({ db, attachments, active }),
    ignored: new IgnoredLog(db),
    audit: new AuditLog(db),
    roleOf: async (person, group, mayBeStale) =>
      (await channels.get(group.channel)?.roleIn(group.address, people.addressesOf(person), mayBeStale)) ?? 'unknown',
  };
}

export function createAi(
  chat: ChatParts,
  sandbox: Sandbox,
): Pick<Core, 'ai' | 'alerts' | 'tokenBudgets' | 'numbers' | 'persona'> {
  const { db, home, settings, log, fullDisk, channels, memberNames, rules, outbox } = chat;
  const backend = createBackend({ settings, home, log, sandbox });
  const tokenBudgets = new TokenBudgets(db, settings, fullDisk);
  const numbers = new KnownNumbers({ db, settings, channels });
  return {
    ai: new AiClient({ settings, memberNames, rules, backend, tokenBudgets, numbers }),
    alerts: new Alerts({ db, log, fullDisk, outbox }),
    tokenBudgets,
    numbers,
    persona: livePersona(home.personaFile, settings, log),
  };
}
