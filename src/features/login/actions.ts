import * as v from 'valibot';
import { Denial, Refusal } from '../../base/errors.ts';
import type { Action } from '../../chat/actions/action.ts';
import type { Person } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { type Site, type Sites, siteLink } from '../sites/index.ts';
import type { Members } from './members.ts';
import { loginPhrases as phrases } from './phrases.ts';
import type { LoginStore } from './store.ts';

/** By itself or inside a link. */
const SITE_ID = /(?<![a-z\d])[a-z2-7]{26}(?![a-z\d])/;
/** How far back `/login` without an id looks in each chat. */
const RECENT_MESSAGES = 2000;

const idIn = (text: string): string | undefined => SITE_ID.exec(text.toLowerCase())?.[0];

/** It is no tool, since its answer must not reach the model. */
export function createLoginAction(
  { db, chats, settings }: Core,
  sites: Sites,
  members: Members,
  store: LoginStore,
): Action<{ typed: string }, Site> {
  /** The sites whose links the bot has posted in their own chat, where this person has written too. Newest first. */
  function postedFor(person: Person): Site[] {
    const sql = `SELECT id, chat_id, text FROM (SELECT * FROM messages WHERE chat_id = ? ORDER BY id DESC LIMIT ?)
      WHERE sender_id IS NULL AND instr(text, '/site/')`;
    const posted = db
      .all<{ id: number }>('SELECT DISTINCT chat_id AS id FROM messages WHERE sender_id = ?', person.id)
      .flatMap(({ id }) => db.all<{ id: number; chat_id: number; text: string }>(sql, id, RECENT_MESSAGES))
      .sort((a, b) => b.id - a.id)
      .flatMap(({ chat_id, text }) => {
        const site = sites.site(idIn(text) ?? '');
        return site?.chatId === chat_id ? [site] : [];
      });
    return [...new Map(posted.map((site) => [site.id, site])).values()];
  }

  return {
    name: 'login',
    input: v.object({ typed: v.string() }),
    command: {
      names: ['login', 'masuk'],
      topic: 'make',
      about: phrases.about.login,
      usage: [phrases.usage],
      parse: (rest) => ({ typed: rest.trim() }),
    },
    async authorize({ typed }, { turn: { actor, request } }) {
      const named = typed || request.quote?.text;
      const id = named && idIn(named);
      if (actor.chat.kind !== 'private') throw new Denial(phrases.inPrivate(id));
      const candidates = id ? [sites.site(id)] : typed ? [] : postedFor(actor.person);
      for (const site of candidates) if (site && (await members.belongs(site, actor.person))) return site;
      // One answer for a site that does not exist and one that is not theirs.
      throw id ? new Denial(phrases.noSuchSite) : new Refusal(phrases.whichSite);
    },
    run({ typed }, { turn, audit }, site) {
      const code = store.addLink(site.id, turn.actor.person.id);
      audit('link');
      const link = `${siteLink(settings, site.id).url}_haikaru/login/${code}`;
      return phrases.link(link, chats.get(site.chatId).name, typed === '');
    },
  };
}

export function createLogoutAction(store: LoginStore): Action {
  return {
    name: 'logout',
    input: v.unknown(),
    command: { names: ['logout', 'keluar'], topic: 'make', about: phrases.about.logout, whileMuted: true },
    authorize: () => undefined,
    run(_input, { turn }) {
      store.signOutEverywhere(turn.actor.person.id);
      return phrases.signedOut;
    },
  };
}
