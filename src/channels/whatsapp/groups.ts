import { type GroupMetadata, promiseTimeout, type WASocket } from '@whiskeysockets/baileys';
import type { Log } from '../../base/log.ts';
import type { Directory, GroupRole, Roster } from '../../chat/channel.ts';
import { identify, personAddresses } from './identity.ts';

const QUERY_TIMEOUT_MS = 15_000;

/** What WhatsApp says about groups. The cache serves sending; permissions never come from it. */
export class Groups implements Directory {
  /** Holds the query, not its answer, so that an answer under way cannot bring back what an event has dropped. */
  readonly #cache = new Map<string, Promise<GroupMetadata>>();
  /** The addresses of all groups. Any change may be the bot's own joining or leaving. */
  #all: Promise<string[]> | undefined;
  readonly #names = new Map<string, string>();

  constructor(
    private readonly socket: () => Pick<WASocket, 'groupMetadata' | 'groupFetchAllParticipating'>,
    private readonly log: Log,
    private readonly onMetadata: (metadata: GroupMetadata) => void,
  ) {}

  metadata(address: string): Promise<GroupMetadata> {
    return this.#cache.get(address) ?? this.#refresh(address);
  }

  async roster(address: string): Promise<Roster> {
    const { subject, participants } = await this.metadata(address);
    const members = participants.flatMap(
      ({ id, lid, phoneNumber }) => identify(id, lid ?? phoneNumber, () => undefined) ?? [],
    );
    return { address, name: subject, members };
  }

  async rosters(): Promise<Roster[]> {
    this.#all ??= this.#fetchAll();
    return Promise.all((await this.#all).map((address) => this.roster(address)));
  }

  /** As of the last query. */
  name(address: string): string | undefined {
    return this.#names.get(address);
  }

  async roleIn(address: string, addresses: readonly string[], mayBeStale = false): Promise<GroupRole> {
    try {
      const { participants } = await (mayBeStale ? this.metadata(address) : this.#refresh(address));
      const member = participants.find(({ id, lid, phoneNumber }) =>
        personAddresses([id, lid, phoneNumber]).some((known) => addresses.includes(known)),
      );
      if (!member) return 'outsider';
      return member.admin === 'admin' || member.admin === 'superadmin' ? 'admin' : 'member';
    } catch (error) {
      this.log.debug(`WhatsApp did not say who is in a group: ${error}`);
      return 'unknown';
    }
  }

  drop(address: string): void {
    this.#cache.delete(address);
    this.#all = undefined;
  }

  dropAll(): void {
    this.#cache.clear();
    this.#all = undefined;
  }

  #fetchAll(): Promise<string[]> {
    const addresses: Promise<string[]> = withTimeout(() => this.socket().groupFetchAllParticipating()).then(
      (groups) => {
        // Unless a group changed meanwhile, this one answer also fills the cache.
        for (const [address, metadata] of this.#all === addresses ? Object.entries(groups) : []) {
          this.#cache.set(address, Promise.resolve(metadata));
          this.#note(address, metadata);
        }
        return Object.keys(groups);
      },
    );
    addresses.catch(() => {
      this.#all = undefined;
    });
    return addresses;
  }

  #note(address: string, metadata: GroupMetadata): void {
    this.#names.set(address, metadata.subject);
    this.onMetadata(metadata);
  }

  #refresh(address: string): Promise<GroupMetadata> {
    const answer = withTimeout(() => this.socket().groupMetadata(address));
    this.#cache.set(address, answer);
    answer.then(
      (metadata) => this.#note(address, metadata),
      () => this.drop(address),
    );
    return answer;
  }
}

function withTimeout<T>(query: () => Promise<T>): Promise<T> {
  return promiseTimeout<T>(
    QUERY_TIMEOUT_MS,
    (resolve, reject) => void Promise.resolve().then(query).then(resolve, reject),
  );
}
