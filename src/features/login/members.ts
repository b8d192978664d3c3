import type { Person } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import type { Site } from '../sites/index.ts';
import type { LoginStore } from './store.ts';

/** Who counts as a member on a site. It is decided anew at each use, so a sign-in proves only who somebody is. */
export class Members {
  constructor(
    private readonly parts: Pick<Core, 'chats' | 'people' | 'rules' | 'memberNames' | 'roleOf'>,
    private readonly store: LoginStore,
  ) {}

  /** False also when the channel cannot tell. */
  async belongs(site: Site, person: Person): Promise<boolean> {
    const { chats, rules, roleOf } = this.parts;
    const chat = chats.find(site.chatId);
    // A name in the playground can be spelled like any WhatsApp address.
    if (chat?.channel !== person.channel) return false;
    if (chat.kind === 'group') {
      // The list is dropped whenever the group changes. A query for each page view and push would get the number limited.
      const role = await roleOf(person, chat, true);
      if (role === 'outsider') this.store.signOutOfChat(chat.id, person.id);
      if (role === 'outsider' || role === 'unknown') return false;
    } else if (chats.personIdOf(chat) !== person.id) return false;
    return !rules.silence(chat, person, { whileMuted: true });
  }

  signedIn(site: Site, visitor: string): Promise<Person | undefined> {
    return this.#member(site, () => this.store.signedIn(site.id, visitor));
  }

  holderOf(site: Site, code: string): Promise<Person | undefined> {
    return this.#member(site, () => this.store.holderOf(site.id, code));
  }

  /** What the site's chat calls them: letters, so never a phone number, and nobody else's. */
  nameOf(site: Site, person: Person): string {
    return this.parts.memberNames.nameOf(this.parts.chats.get(site.chatId), person);
  }

  /** Looks again after the wait for the channel, in which they may have signed out. */
  async #member(site: Site, lookUp: () => number | undefined): Promise<Person | undefined> {
    const { people } = this.parts;
    const id = lookUp();
    if (id === undefined || !(await this.belongs(site, people.get(id)))) return undefined;
    return lookUp() === id ? people.get(id) : undefined;
  }
}
