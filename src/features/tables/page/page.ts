import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Refusal } from '../../../base/errors.ts';
import type { Language, Phrase } from '../../../base/phrase.ts';
import type { Core } from '../../feature.ts';
import type { Sites, Visit } from '../../sites/index.ts';
import { visitorOf } from '../api/rows.ts';
import type { TableService } from '../service.ts';
import type { OpenTable, Row, Table, User } from '../types.ts';
import { type Address, linkTo, readAddress } from './address.ts';
import { FormReceiver, type Refused, reasonOf } from './posting.ts';
import { PageReader } from './reading.ts';
import { renderRows } from './rows.tsx';
import { type Drawn, renderPage } from './view.tsx';

/** After a change, all open pages ask for the same rows within this time. */
const SHARED_MS = 1_000;
const MAX_SHARED = 20;

interface Viewing {
  readonly user: User;
  readonly table: OpenTable;
  readonly address: Address;
  readonly language: Language;
  when(time: number): string;
}

/** Answers visits to the ready-made pages. */
export class TablePages {
  readonly #reader: PageReader;
  readonly #receiver: FormReceiver;
  readonly #shared = new Map<string, Promise<Drawn>>();
  readonly #clocks = new Map<string, Intl.DateTimeFormat>();

  constructor(
    private readonly core: Core,
    sites: Sites,
    private readonly service: TableService,
  ) {
    this.#reader = new PageReader(service);
    this.#receiver = new FormReceiver(core, sites, service);
  }

  /** Undefined if the page was closed while the visit was under way. */
  async answer(c: Context, visit: Visit, { id, siteId }: Table): Promise<Response | undefined> {
    try {
      const response = await this.#answer(c, visit, id);
      return this.service.published(siteId) && response;
    } catch (error) {
      if (error instanceof Refusal && !this.service.published(siteId)) return undefined;
      throw error;
    }
  }

  async #answer(c: Context, visit: Visit, id: number): Promise<Response> {
    const { chats, rules, memberNames } = this.core;
    const address = readAddress(c.req.query());
    const user = await visitorOf(visit);
    const table = await this.service.open(user, id);

    let refused: Refused | undefined;
    if (c.req.method === 'POST') {
      const outcome = await this.#receiver.receive(c, { visit, user, table, edit: address.edit });
      if (typeof outcome === 'number') {
        return c.redirect(linkTo({ language: address.language, saved: table.may.read ? outcome : 0 }), 303);
      }
      refused = outcome;
    }

    const chat = chats.get(table.chatId);
    const language = address.language ?? rules.languageOf(chat);
    const clock = this.#clock(language, rules.timeZoneOf(chat));
    const viewing: Viewing = { user, table, address, language, when: (time) => clock.format(time) };
    const wanted = table.may.add && address.edit ? await this.service.row(user, id, address.edit) : undefined;
    const editing = wanted?.isOwn || table.may.keep ? wanted : undefined;
    const own = table.may.add ? await this.service.ownRows(user, id) : [];

    let drawn: Drawn | undefined;
    let unread: Phrase | undefined;
    try {
      // A refused post costs no reading, and its page is about the form.
      if (table.may.read && !refused) drawn = await this.#draw(viewing);
    } catch (error) {
      unread = reasonOf(error);
    }
    const page = renderPage({
      ...viewing,
      key: visit.key,
      me: user.kind === 'visitor' ? undefined : memberNames.nameOf(chat, user.person),
      own:
        own.length > 0 ? await grid({ ...viewing, address: { ...address, saved: undefined } }, own, true) : undefined,
      editing,
      drawn,
      unread,
      refused,
    });
    const status = refused?.status ?? (unread ? 503 : 200);
    return new Response(page, { status, headers: { 'Content-Type': 'text/html; charset=utf-8' } });
  }

  /** Only for a user who may read every row. */
  #draw(viewing: Viewing): Promise<Drawn> {
    const { user, table, address, language } = viewing;
    const key = JSON.stringify([table.id, table.version, table.may.keep, language, address]);
    const shared = this.#shared.get(key);
    if (shared) return shared;
    const drawn = this.#reader
      .read(user, table, address)
      .then(async (shown) => ({ ...shown, grid: await grid(viewing, shown.rows, table.may.keep) }));
    if (this.#shared.size < MAX_SHARED) {
      this.#shared.set(key, drawn);
      setTimeout(() => this.#shared.delete(key), SHARED_MS).unref();
    }
    return drawn;
  }

  #clock(language: Language, timeZone: string): Intl.DateTimeFormat {
    const key = `${language} ${timeZone}`;
    const clock =
      this.#clocks.get(key) ??
      new Intl.DateTimeFormat(language === 'id' ? 'id-ID' : 'en-GB', {
        timeZone,
        dateStyle: 'medium',
        timeStyle: 'short',
      });
    this.#clocks.set(key, clock);
    return clock;
  }
}

function grid(
  { table, address, language, when }: Viewing,
  rows: readonly Row[],
  mayEdit: boolean,
): Promise<JSX.Element> {
  const linkToEdit = mayEdit ? (row: Row) => linkTo({ language: address.language, edit: row.number }) : undefined;
  return renderRows({ columns: table.columns, rows, language, saved: address.saved, when, linkToEdit });
}
