import { type GroupMetadata, promiseTimeout } from '@whiskeysockets/baileys';
import type { GroupRole } from '../../chat/channel.ts';
import type { Log } from '../../log.ts';
import { personAddresses } from './identity.ts';

const QUERY_TIMEOUT_MS = 15_000;

/** What WhatsApp says about groups. The cache serves sending; permissions never come from it. */
export class Groups {
  /** Holds the query, not its answer, so that an answer under way cannot bring back what an event has dropped. */
  readonly #cache = new Map<string, Promise<GroupMetadata>>();
  readonly #names = new Map<string, string>();

  constructor(
    private readonly query: (address: string) => Promise<GroupMetadata>,
    private readonly log: Log,
  ) {}

  metadata(address: string): Promise<GroupMetadata> {
    return this.#cache.get(address) ?? this.#refresh(address);
  }

  /** As of the last query. */
  name(address: string): string | undefined {
    return this.#names.get(address);
  }

  async roleIn(address: string, addresses: readonly string[]): Promise<GroupRole> {
    try {
      const { participants } = await this.#refresh(address);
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
  }

  dropAll(): void {
    this.#cache.clear();
  }

  #refresh(address: string): Promise<GroupMetadata> {
    const answer = promiseTimeout<GroupMetadata>(QUERY_TIMEOUT_MS, (resolve, reject) => {
      this.query(address).then(resolve, reject);
    });
    this.#cache.set(address, answer);
    answer.then(
      ({ subject }) => this.#names.set(address, subject),
      () => this.drop(address),
    );
    return answer;
  }
}
