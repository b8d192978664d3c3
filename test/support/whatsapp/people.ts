import { jidNormalizedUser } from '@whiskeysockets/baileys';

export interface Person {
  name: string;
  /** Digits only. */
  phone: string;
  /** `<phone>@s.whatsapp.net` */
  jid: string;
  /** `<unrelated digits>@lid` */
  lid: string;
}

/** Which of a person's two ids a chat goes by. */
export type Addressing = 'lid' | 'pn';

export const addressOf = (person: Person, addressing: Addressing): string =>
  addressing === 'lid' ? person.lid : person.jid;

/** The bot is a linked device; device 0 is the phone that it is linked to. */
export const botDevice = (jid: string): string => jid.replace('@', ':7@');

export class People {
  readonly #byId = new Map<string, Person>();

  add({ name, phone }: { name: string; phone?: string }): Person {
    const serial = this.#byId.size / 2 + 1;
    const digits = phone ?? String(6280000000000 + serial);
    const person = { name, phone: digits, jid: `${digits}@s.whatsapp.net`, lid: `${90000000000000 + serial}@lid` };
    if (!/^\d+$/.test(digits)) throw new Error(`A phone is digits only, not "${digits}".`);
    if (this.#byId.has(person.jid)) throw new Error(`Somebody already has the phone ${digits}.`);
    this.#byId.set(person.jid, person).set(person.lid, person);
    return person;
  }

  find(jid: string | undefined): Person | undefined {
    return this.#byId.get(jidNormalizedUser(jid));
  }
}
