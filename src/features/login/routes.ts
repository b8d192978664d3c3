import { createHmac, randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { isToken } from '../../base/config/token.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { Person } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { requireVisitor, type Site, type Visit } from '../sites/index.ts';
import type { Members } from './members.ts';
import { pagePhrases as phrases } from './phrases.ts';
import type { LoginStore } from './store.ts';
import { type Card, renderCard } from './view.ts';

/** From a link's page to its site's top. Addresses are relative, so that they hold behind a proxy that adds a prefix. */
const HOME = '../../';

/** `_haikaru/login`, where a visitor starts and ends a sign-in, and `_haikaru/login/<code>`, the one-time link. */
export class LoginPages {
  readonly #secret = randomBytes(32);

  constructor(
    private readonly parts: Pick<Core, 'chats' | 'channels'>,
    private readonly members: Members,
    private readonly store: LoginStore,
  ) {}

  async answer(c: Context, visit: Visit, [code, ...more]: readonly string[]): Promise<Response | undefined> {
    if (more.length > 0) return undefined;
    const isPost = c.req.method === 'POST';
    if (code === undefined) return isPost ? this.#signOut(c, visit) : this.#showAccount(c, visit);
    return isPost ? this.#redeem(c, visit, code) : this.#showLink(c, visit, code);
  }

  async #showAccount(c: Context, visit: Visit): Promise<Response> {
    const person = await visit.person();
    if (person) return show(c, visit, this.#account(visit, person, phrases.everywhere, './'), '../');
    const chatLink = this.#chatLink(visit.site);
    if (chatLink) return c.redirect(chatLink);
    return show(
      c,
      visit,
      { title: phrases.signIn, text: [phrases.whatToSend], command: commandFor(visit.site) },
      '../',
    );
  }

  #signOut(c: Context, visit: Visit): Response {
    this.store.signOut(visit.site.id, requireVisitor(visit));
    return c.req.header('Accept')?.includes('text/html') ? c.redirect('../', 303) : c.json({});
  }

  /** Changes nothing, so a preview or a scanner does not use the link up, and nobody is signed in by opening one. */
  async #showLink(c: Context, visit: Visit, code: string): Promise<Response> {
    const { site, visitor, key } = visit;
    // A site's script has its visitor's key but not the cookie, and must not get the proof.
    if (visitor === undefined || c.req.query('key') !== undefined)
      return show(c, visit, { title: phrases.signIn, text: [phrases.openInBrowser] }, HOME);
    const [holder, present] = await Promise.all([this.members.holderOf(site, code), visit.person()]);
    if (!holder) {
      // People come back to a site through the last link in their chat.
      if (present) return c.redirect(HOME, 303);
      const text = [phrases.whySpent, phrases.whatToSend];
      const card = { title: phrases.spent, text, command: commandFor(site), chatLink: this.#chatLink(site) };
      return show(c, visit, card, HOME, 410);
    }
    if (present && present.id !== holder.id)
      return show(c, visit, this.#account(visit, present, phrases.somebodyElses, '../'), HOME, 409);
    const name = this.members.nameOf(site, holder);
    const action = `?key=${key}&proof=${this.#proof(visitor, code)}`;
    const form = { action, button: phrases.signInAs(name) };
    return show(c, visit, { title: phrases.areYou(name), text: [phrases.onlyIfYours], form }, HOME);
  }

  /** Ends on the link's own page, which leads on to the site or says what stands in the way. */
  async #redeem(c: Context, visit: Visit, code: string): Promise<Response> {
    const { site } = visit;
    const visitor = requireVisitor(visit);
    const wasShown = isToken(c.req.query('proof') ?? '', this.#proof(visitor, code));
    if (wasShown && (await this.members.holderOf(site, code))) {
      // A sign-in that has lost its rights must not keep the browser from the next person.
      if (!(await visit.person())) this.store.signOut(site.id, visitor);
      this.store.redeem(site, code, visitor);
    }
    return c.redirect(`./${encodeURIComponent(code)}`, 303);
  }

  /** That this browser itself was shown whose link it is. */
  #proof(visitor: string, code: string): string {
    return createHmac('sha256', this.#secret).update(`${visitor} ${code}`).digest('base64url');
  }

  #account({ site, key }: Visit, person: Person, text: Phrase, folder: string): Card {
    return {
      title: phrases.signedInAs(this.members.nameOf(site, person)),
      text: [text],
      form: { action: `${folder}login?key=${key}`, button: phrases.signOut },
    };
  }

  /** Opens a private chat with the bot, with the command filled in. Undefined unless the site's channel is online. */
  #chatLink(site: Site): string | undefined {
    const { chats, channels } = this.parts;
    const channel = channels.get(chats.get(site.chatId).channel);
    const account = channel?.directory?.ownAccount();
    const phone = account?.match(/^\d+/)?.[0];
    if (!phone || channel?.addressOf?.(phone) !== account) return undefined;
    return `https://wa.me/${phone}?text=${encodeURIComponent(commandFor(site))}`;
  }
}

function commandFor({ id }: Site): string {
  return `/login ${id}`;
}

async function show(
  c: Context,
  visit: Visit,
  card: Card,
  home: string,
  status: 200 | 409 | 410 = 200,
): Promise<Response> {
  // In a frame, another page could cover the name and steal the tap.
  return c.html(await renderCard(card, visit.language, home), status, { 'X-Frame-Options': 'DENY' });
}
