import type { BinaryNode } from '@whiskeysockets/baileys';
import type { Mailbox } from './mailbox.ts';
import { type Addressing, addressOf, type Person } from './people.ts';
import { node, notification, unixNow } from './stanzas.ts';

export interface GroupOptions {
  subject: string;
  /** The bot and the admins are members without being named here. */
  members?: Person[];
  admins?: Person[];
  /** The disappearing-message timer, in seconds. */
  ephemeral?: number;
  addressing?: Addressing;
}

export interface ChangeOptions {
  /** Who makes the change; by default the first admin. */
  by?: Person;
  /** The bot is not told. */
  silent?: boolean;
}

export class Group {
  readonly jid: string;
  readonly addressing: Addressing;
  readonly members: Set<Person>;
  readonly admins: Set<Person>;
  subject: string;
  ephemeral: number | undefined;
  /** How often the bot has asked for this group's metadata. */
  metadataQueries = 0;
  readonly #created = unixNow();
  readonly #mailbox: Mailbox;

  constructor(jid: string, bot: Person, mailbox: Mailbox, options: GroupOptions) {
    this.jid = jid;
    this.subject = options.subject;
    this.ephemeral = options.ephemeral;
    this.addressing = options.addressing ?? 'lid';
    this.admins = new Set(options.admins);
    this.members = new Set([...this.admins, ...(options.members ?? []), bot]);
    this.#mailbox = mailbox;
  }

  add(person: Person, options?: ChangeOptions): void {
    this.members.add(person);
    this.#notify(node('add', {}, [this.#participant(person)]), options);
  }

  remove(person: Person, options?: ChangeOptions): void {
    this.members.delete(person);
    this.admins.delete(person);
    this.#notify(node('remove', {}, [this.#participant(person)]), options);
  }

  promote(person: Person, options?: ChangeOptions): void {
    this.admins.add(person);
    this.#notify(node('promote', {}, [this.#participant(person)]), options);
  }

  demote(person: Person, options?: ChangeOptions): void {
    this.admins.delete(person);
    this.#notify(node('demote', {}, [this.#participant(person)]), options);
  }

  rename(subject: string, options?: ChangeOptions): void {
    this.subject = subject;
    this.#notify(node('subject', { subject }), options);
  }

  setEphemeral(seconds: number | undefined, options?: ChangeOptions): void {
    this.ephemeral = seconds;
    this.#notify(seconds ? node('ephemeral', { expiration: seconds }) : node('not_ephemeral'), options);
  }

  /** Tells the bot of the group, as when it is first put in. */
  announce(options?: ChangeOptions): void {
    this.#notify(node('create', {}, [this.metadata()]), options);
  }

  metadata(): BinaryNode {
    const attrs = {
      id: this.jid.split('@')[0],
      subject: this.subject,
      s_t: this.#created,
      creation: this.#created,
      addressing_mode: this.addressing,
    };
    const timer = this.ephemeral ? [node('ephemeral', { expiration: this.ephemeral })] : [];
    return node('group', attrs, [...timer, ...[...this.members].map((person) => this.#participant(person))]);
  }

  #participant(person: Person): BinaryNode {
    const otherId = this.addressing === 'lid' ? { phone_number: person.jid } : { lid: person.lid };
    const type = this.admins.has(person) ? 'admin' : undefined;
    return node('participant', { jid: addressOf(person, this.addressing), ...otherId, type });
  }

  #notify(change: BinaryNode, { by = [...this.admins, ...this.members][0], silent }: ChangeOptions = {}): void {
    if (silent) return;
    const attrs = {
      from: this.jid,
      addressing_mode: this.addressing,
      participant: by && addressOf(by, this.addressing),
      participant_pn: this.addressing === 'lid' ? by?.jid : undefined,
    };
    this.#mailbox.post(notification('w:gp2', [change], attrs));
  }
}
