import { formsOf } from '../base/config/phone.ts';
import type { Settings } from '../base/config/settings.ts';
import type { Database } from '../base/store/database.ts';
import type { People } from './people.ts';
import type { Person } from './types.ts';

/** Whoever has the console is an owner. Playground people have no phone and cannot claim, so they never are. */
export function isOwner(settings: Settings, { channel, phone, hasClaimed }: Omit<Person, 'id' | 'name'>): boolean {
  return channel === 'console' || hasClaimed === true || (phone !== undefined && ownerPhones(settings).includes(phone));
}

/** `OWNER_NUMBERS`, in every form that WhatsApp may know them by. */
export function ownerPhones(settings: Settings): string[] {
  return (settings.OWNER_NUMBERS ?? []).flatMap(formsOf);
}

/** Who the owners are: those in `OWNER_NUMBERS`, and those who typed `/claim`. */
export class Owners {
  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
    private readonly people: People,
  ) {}

  get exist(): boolean {
    return Boolean(this.settings.OWNER_NUMBERS?.length) || this.claimed().length > 0;
  }

  /** Each number in `OWNER_NUMBERS`, with its holder if they have written to the bot. */
  listed(): { phone: string; person: Person | undefined }[] {
    const hasWritten = ({ id }: Person): unknown => this.db.get('SELECT 1 FROM messages WHERE sender_id = ?', id);
    return [...new Set(this.settings.OWNER_NUMBERS)].map((phone) => ({
      phone,
      person: this.people.withPhone(phone).find(hasWritten),
    }));
  }

  claimed(): Person[] {
    return this.db
      .all<{ id: number }>('SELECT person_id AS id FROM claims WHERE holds')
      .map(({ id }) => this.people.get(id));
  }

  /** Every owner of whom the bot has a record. */
  known(): Person[] {
    return [...(this.settings.OWNER_NUMBERS ?? []).flatMap((phone) => this.people.withPhone(phone)), ...this.claimed()];
  }

  setClaimed({ id }: Person, holds: boolean): void {
    this.db.run('INSERT OR REPLACE INTO claims VALUES (?, ?)', id, Number(holds));
  }
}
