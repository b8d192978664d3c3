import type { Context } from 'hono';
import { Refusal } from '../../../base/errors.ts';
import type { Phrase } from '../../../base/phrase.ts';
import type { Core } from '../../feature.ts';
import type { TableService } from '../service.ts';
import type { Table, User } from '../types.ts';
import { linkTo, readAddress } from './address.ts';
import { FormReceiver, type Refused, reasonOf } from './posting.ts';
import { PageReader, type Shown } from './reading.ts';
import { renderPage } from './view.tsx';

/** Answers visits to the ready-made pages. */
export class TablePages {
  readonly #reader: PageReader;
  readonly #receiver: FormReceiver;

  constructor(
    private readonly core: Core,
    private readonly service: TableService,
  ) {
    this.#reader = new PageReader(service);
    this.#receiver = new FormReceiver(core, service);
  }

  /** Undefined if the page was closed while the visit was under way. */
  async answer(c: Context, { id, siteId }: Table): Promise<Response | undefined> {
    try {
      const response = await this.#answer(c, { kind: 'visitor', siteId }, id);
      return this.service.published(siteId) && response;
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  async #answer(c: Context, user: User, id: number): Promise<Response> {
    const { chats, rules } = this.core;
    const address = readAddress(c.req.query());
    const opened = await this.service.open(user, id);
    // The page cannot tell its visitors apart, which one row per person needs.
    const table = { ...opened, may: { ...opened.may, add: opened.may.add && !opened.onePerPerson } };
    // Each form has a key of its own, so no two visitors may get the same copy.
    c.header('Cache-Control', 'no-store');

    let refused: Refused | undefined;
    if (c.req.method === 'POST') {
      const outcome = await this.#receiver.receive(c, user, table);
      if (typeof outcome === 'number') {
        return c.redirect(linkTo({ language: address.language, saved: table.may.read ? outcome : 0 }), 303);
      }
      refused = outcome;
    }

    let shown: Shown | undefined;
    let unread: Phrase | undefined;
    try {
      // A refused post costs no reading, and its page is about the form.
      if (table.may.read && !refused) shown = await this.#reader.read(user, table, address);
    } catch (error) {
      unread = reasonOf(error);
    }
    const chat = chats.get(table.chatId);
    const language = address.language ?? rules.languageOf(chat);
    const page = await renderPage({
      table,
      address,
      language,
      timeZone: rules.timeZoneOf(chat),
      shown,
      unread,
      refused,
    });
    return c.html(page, refused?.status ?? (unread ? 503 : 200));
  }
}
