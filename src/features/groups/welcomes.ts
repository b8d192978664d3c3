import type { Identity } from '../../chat/channel.ts';
import type { Chat } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { groupPhrases as phrases } from './phrases/group.ts';
import { type DailyCounts, type GroupOptionStore, isQuiet } from './store.ts';

const GATHER_MS = 10_000;
/** An invite link brings people in one by one. */
const GAP_MS = 5 * 60_000;
const MOST_PER_DAY = 20;
const MOST_NAMED = 20;
/** A group holds no more. */
const MOST_GATHERED = 1024;

type Parts = Pick<Core, 'db' | 'log' | 'people' | 'memberNames' | 'rules' | 'admission' | 'outbox' | 'channels'>;

/** Greets those who join at about the same time in one message. A restart drops it, as it would be late by then. */
export class Welcomes {
  readonly #batches = new Map<number, { readonly addresses: Set<string>; readonly timer: NodeJS.Timeout }>();
  #closed = false;

  constructor(
    private readonly core: Parts,
    private readonly options: GroupOptionStore,
    private readonly counts: DailyCounts,
  ) {}

  joined(chat: Chat, { addresses: [address] }: Identity): void {
    if (!address || !this.#mayGreet(chat)) return;
    const gathered = this.#batches.get(chat.id)?.addresses ?? this.#gather(chat);
    if (gathered.size < MOST_GATHERED) gathered.add(address);
  }

  close(): void {
    this.#closed = true;
    for (const { timer } of this.#batches.values()) clearTimeout(timer);
  }

  #gather(chat: Chat): Set<string> {
    const { log } = this.core;
    const addresses = new Set<string>();
    const now = Date.now();
    const greet = (): Promise<void> =>
      this.#greet(chat, addresses)
        .catch((error: unknown) => log.debug(`No welcome in chat ${chat.id}: ${error}`))
        .finally(() => this.#batches.delete(chat.id));
    const wait = Math.max(GATHER_MS, this.counts.of(chat, 'welcome', now).lastAt + GAP_MS - now);
    this.#batches.set(chat.id, { addresses, timer: setTimeout(greet, wait).unref() });
    return addresses;
  }

  #mayGreet(chat: Chat): boolean {
    if (this.#closed) return false;
    const { rules } = this.core;
    const { welcome, quiet } = this.options.of(chat);
    const now = Date.now();
    return (
      welcome &&
      !rules.of(chat).muted &&
      !isQuiet(quiet, rules.timeZoneOf(chat), now) &&
      this.counts.of(chat, 'welcome', now).today < MOST_PER_DAY
    );
  }

  async #greet(chat: Chat, gathered: ReadonlySet<string>): Promise<void> {
    const { db, people, memberNames, rules, admission, outbox, channels } = this.core;
    const roster = await channels.get(chat.channel)?.directory?.roster(chat.address);
    if (!roster || !(await admission.admitsGroup(chat, async () => roster)) || !this.#mayGreet(chat)) return;
    const stayed = roster.members.filter(({ addresses }) => addresses.some((address) => gathered.has(address)));
    if (stayed.length === 0) return;
    db.transaction(() => {
      const mentions = stayed
        .slice(0, MOST_NAMED)
        .map((identity) => people.resolve(chat.channel, identity))
        .map((person) => ({ token: `@${memberNames.nameOf(chat, person)}`, person }));
      const names = mentions.map(({ token }) => token);
      const greeting = phrases.welcome(names, stayed.length - names.length, this.options.of(chat).welcomeText);
      outbox.addText(chat, { text: greeting[rules.languageOf(chat)], byModel: false, mentions });
      this.counts.add(chat, 'welcome', Date.now());
    });
    void outbox.flush(chat.id);
  }
}
