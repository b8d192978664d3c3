// What the pages that list things have in common.
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Phrase } from '../../base/phrase.ts';
import type { Listing, ListQuery } from '../../base/store/listing.ts';
import type { Visit } from './page.ts';
import { listPhrases as phrases } from './phrases/frame.ts';

const MAX_SEARCH_LENGTH = 200;

type Filters<Filter extends string> = Readonly<Record<Filter, Phrase>>;

/** What the address asks for. Whatever makes no sense in it counts as not given. */
export function readQuery<Filter extends string>(c: Visit, filters: Filters<Filter>): ListQuery<Filter> {
  const { q = '', show = '', page = '' } = c.req.query();
  const isFilter = (name: string): name is Filter => Object.hasOwn(filters, name);
  return {
    search: q.trim().slice(0, MAX_SEARCH_LENGTH),
    page: /^[1-9]\d*$/.test(page) ? Number(page) : 1,
    ...(isFilter(show) && { filter: show }),
  };
}

interface ListProps<Row> {
  readonly c: Visit;
  readonly listing: Listing<Row>;
  readonly words: { readonly hint: Phrase; readonly filters: Filters<string>; readonly none: Phrase };
  row(row: Row): Child;
}

/** A search form, one page of rows, and the way to the others. */
export function List<Row>({ c, listing, words, row }: ListProps<Row>): JSX.Element {
  const { t } = c.var;
  const { rows, total, page, pages } = listing;
  const { search = '', filter = 'all' } = readQuery(c, words.filters);
  const isNarrowed = search !== '' || filter !== 'all';
  const link = (to: number): string => `?${new URLSearchParams({ q: search, show: filter, page: String(to) })}`;
  return (
    <>
      <search>
        <form class="finder" method="get">
          <input
            type="search"
            name="q"
            value={search}
            maxlength={MAX_SEARCH_LENGTH}
            placeholder={t(words.hint)}
            aria-label={t(words.hint)}
          />
          <select name="show" aria-label={t(phrases.show)}>
            {Object.entries(words.filters).map(([name, label]) => (
              <option value={name} selected={name === filter}>
                {t(label)}
              </option>
            ))}
          </select>
          <button type="submit">{t(phrases.search)}</button>
        </form>
      </search>
      {total === 0 ? (
        <p class="card">
          {t(isNarrowed ? phrases.noMatch : words.none)} {isNarrowed && <a href="?">{t(phrases.showAll)}</a>}
        </p>
      ) : (
        <>
          <p class="help">{t(phrases.total(total))}</p>
          <ul class="card rows">
            {rows.map((one) => (
              <li>{row(one)}</li>
            ))}
          </ul>
        </>
      )}
      {pages > 1 && (
        <p class="pager">
          {page > 1 && (
            <a rel="prev" href={link(page - 1)}>
              {t(phrases.previous)}
            </a>
          )}
          <span>{t(phrases.position(page, pages))}</span>
          {page < pages && (
            <a rel="next" href={link(page + 1)}>
              {t(phrases.next)}
            </a>
          )}
        </p>
      )}
    </>
  );
}

/** The lists of one page, by their address. */
export function Tabs({ c, tabs }: { c: Visit; tabs: Readonly<Record<string, Phrase>> }): JSX.Element {
  return (
    <p class="tabs">
      {Object.entries(tabs).map(([href, title]) => (
        <a href={href} aria-current={href === c.req.path ? 'page' : undefined}>
          {c.var.t(title)}
        </a>
      ))}
    </p>
  );
}

type Absent = false | 0 | '' | null | undefined;

interface HeadingProps {
  readonly name: string;
  readonly badges: readonly (readonly [text: string, tone?: 'ok' | 'warning' | 'failed'] | Absent)[];
  readonly facts: readonly (string | Absent)[];
}

/** A row's first two lines. Each part is isolated, so that a right-to-left name cannot reorder its neighbours. */
export function Heading({ name, badges, facts }: HeadingProps): JSX.Element {
  return (
    <>
      <bdi class="name">{name}</bdi>
      {badges.map((badge) => (badge ? <span class={`badge ${badge[1] ?? ''}`}>{badge[0]}</span> : null))}
      <span class="help facts">
        {facts.filter(Boolean).map((fact, place) => (
          <>
            {place > 0 && '\u00a0· '}
            <bdi>{fact}</bdi>
          </>
        ))}
      </span>
    </>
  );
}

interface ChangeProps {
  /** The same for a change and its opposite, so that the focus stays when the page is drawn again. */
  readonly id: string;
  readonly change: string;
  readonly danger?: boolean;
  readonly confirm?: string | undefined;
  readonly children: string;
}

export function ChangeButton({ id, change, danger, confirm, children }: ChangeProps): JSX.Element {
  return (
    <button
      type="submit"
      id={id}
      name="change"
      value={change}
      class={danger ? 'danger' : undefined}
      data-confirm={confirm}
    >
      {children}
    </button>
  );
}
