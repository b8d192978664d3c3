import { Denial } from '../../base/errors.ts';
import { actionPhrases } from '../../chat/phrases/actions.ts';
import type { Actor, Chat } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { groupPhrases } from './phrases/group.ts';
import { type DailyCounts, type GroupOptionStore, isQuiet } from './store.ts';

/** Since anyone's last call. Shorter for admins, so that members cannot keep them from it. */
const COOL_DOWN_MINUTES = { admin: 5, member: 30 };
export type Caller = keyof typeof COOL_DOWN_MINUTES;

/** A group's rules on when it may be disturbed, and by whom. */
export class Manners {
  constructor(
    private readonly core: Pick<Core, 'rules' | 'roleOf'>,
    private readonly options: GroupOptionStore,
    readonly counts: DailyCounts,
  ) {}

  /** A private chat has no quiet hours. */
  isQuiet(chat: Chat, now: number): boolean {
    return chat.kind === 'group' && isQuiet(this.options.of(chat).quiet, this.core.rules.timeZoneOf(chat), now);
  }

  /** Throws a `Denial` unless they may call everyone. */
  async requireCaller({ person, chat, isOwner }: Actor): Promise<Caller> {
    if (chat.kind !== 'group') throw new Denial(actionPhrases.groupsOnly);
    const role = isOwner ? 'admin' : await this.core.roleOf(person, chat);
    if (role === 'admin' || (role === 'member' && this.options.of(chat).everyone === 'all')) return role;
    throw new Denial(role === 'unknown' ? actionPhrases.roleUnknown : groupPhrases.everyone.adminsOnly);
  }

  minutesUntilNextCall(chat: Chat, caller: Caller, now: number): number {
    const since = (now - this.counts.of(chat, 'everyone', now).lastAt) / 60_000;
    return Math.max(0, Math.ceil(COOL_DOWN_MINUTES[caller] - since));
  }
}
