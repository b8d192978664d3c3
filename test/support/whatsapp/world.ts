import type { Group } from './groups.ts';
import type { Link } from './link.ts';
import type { Mailbox } from './mailbox.ts';
import type { People, Person } from './people.ts';
import type { Tokens } from './tokens.ts';

/** Each fault lasts until the test sets it back to undefined. */
export interface Faults {
  /** Every new socket gets a `failure` with this code. */
  refuseLogin?: number;
  /** Every message from the bot is rejected with this code, such as 463. */
  ackError?: number;
  /** Every request for a pairing code fails with this code, such as 400 or 429. */
  refusePairingCode?: number;
  /** A private message of the bot's is rejected with 463 unless it carries a valid token. */
  requireToken?: boolean;
  /** The bot's messages arrive, but it is not told. */
  withholdAcks?: boolean;
  /** Every query for group metadata fails with this code, such as 429. */
  metadataError?: number;
  /** The backlog is not followed by its end marker. */
  withholdOfflineMarker?: boolean;
}

/** What the parts of the server share. */
export interface World {
  readonly bot: Person;
  readonly people: People;
  readonly groups: Map<string, Group>;
  readonly mailbox: Mailbox;
  readonly tokens: Tokens;
  readonly faults: Faults;
  /** Undefined until the bot is paired. */
  link?: Link;
}
