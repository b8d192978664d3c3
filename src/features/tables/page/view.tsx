import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Language, Phrase } from '../../../base/phrase.ts';
import { clip } from '../../../base/text.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { OpenTable } from '../types.ts';
import { formatSum } from '../values.ts';
import { type Address, linkTo, MAX_SEARCH_LENGTH } from './address.ts';
import { AddForm } from './form.tsx';
import type { Refused } from './posting.ts';
import type { Shown } from './reading.ts';
import { renderRows } from './rows.tsx';
import { STYLE } from './style.ts';

/** On top of the sandbox that every site has: even a slip in escaping could run nothing and load nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'";
const MAX_PREVIEWED_LENGTH = 120;

interface View {
  readonly table: OpenTable;
  readonly address: Address;
  readonly language: Language;
  readonly timeZone: string;
  readonly shown: Shown | undefined;
  /** Why the rows could not be read just now. */
  readonly unread: Phrase | undefined;
  readonly refused: Refused | undefined;
}

export async function renderPage(view: View): Promise<string> {
  const { table, address, language, timeZone, shown, unread, refused } = view;
  const { may } = table;
  const clock = new Intl.DateTimeFormat(language === 'id' ? 'id-ID' : 'en-GB', {
    timeZone,
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const when = (time: number): string => clock.format(time);
  const rows =
    shown && (await renderRows({ columns: table.columns, rows: shown.rows, language, saved: address.saved, when }));
  const home = linkTo({ language: address.language });
  const failure = refused?.reason ?? unread;
  const page = (
    <html lang={language}>
      <Head {...view} />
      <body>
        <Header {...view} updated={when(table.changedAt)} />
        <main>
          {failure && (
            <p class="note failed" role="alert">
              {failure[language]}
            </p>
          )}
          {!failure && address.saved !== undefined && (
            <p class="note done" role="status">
              {phrases.saved[language]}
            </p>
          )}
          {may.add && (
            <AddForm
              table={table}
              language={language}
              action={home}
              isOpen={refused !== undefined || (address.saved === undefined && (!may.read || table.rowCount === 0))}
              refused={refused}
            />
          )}
          {shown && (
            <Records {...view} shown={shown}>
              {rows}
            </Records>
          )}
          {may.read && failure && (
            <a class="back" href={home}>
              {phrases.showAll[language]}
            </a>
          )}
          {!may.read && table.read !== 'anyone' && <p class="card empty">{phrases.hidden[table.read][language]}</p>}
          {may.read && !may.add && (
            <footer>
              {phrases.addInChat[table.add === 'keepers' ? 'keepers' : 'members'][language]}
              <code>{`${phrases.addCommand[language]} ${table.name} ${table.columns.map(({ name }) => name).join(' | ')}`}</code>
            </footer>
          )}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${page}`;
}

/** `kas-kelas` as `Kas kelas`. */
function titleOf({ name }: OpenTable): string {
  return name.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
}

function Head({ table, language }: View): JSX.Element {
  const columns = clip(table.columns.map(({ name }) => name).join(', '), MAX_PREVIEWED_LENGTH);
  const description = phrases.preview(table.may, columns)[language];
  return (
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={POLICY} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{titleOf(table)}</title>
      <meta name="description" content={description} />
      <meta property="og:title" content={titleOf(table)} />
      <meta property="og:description" content={description} />
      <meta property="og:type" content="website" />
      <meta name="robots" content="noindex" />
      <meta name="format-detection" content="telephone=no" />
      <meta name="theme-color" content="#0a5c47" />
      <link rel="icon" href="data:," />
      <style>{raw(STYLE)}</style>
    </head>
  );
}

function Header({ table, address, language, shown, updated }: View & { updated: string }): JSX.Element {
  const other = language === 'id' ? 'en' : 'id';
  return (
    <header>
      <p class="top">
        <span>{phrases.kind[language]}</span>
        <a href={linkTo({ ...address, language: other, saved: undefined })} lang={other}>
          {phrases.languageName[other]}
        </a>
      </p>
      <h1>{titleOf(table)}</h1>
      {table.may.read && <p class="updated">{phrases.updated(updated)[language]}</p>}
      {shown && shown.totals.length > 0 && (
        <dl class="totals">
          {shown.totals.map(({ column, sum }) => (
            <div>
              <dt>{phrases.total(column.name)[language]}</dt>
              <dd>{formatSum(column.type, sum, language)}</dd>
            </div>
          ))}
        </dl>
      )}
      {shown && address.search !== '' && <p class="updated">{phrases.onlyMatches(address.search)[language]}</p>}
    </header>
  );
}

/** The search, the rows and the way to the other pages. */
function Records({ table, address, language, shown, children }: View & { shown: Shown; children: Child }): JSX.Element {
  if (table.rowCount === 0) return <p class="card empty">{phrases.empty[language]}</p>;
  const { search, oldestFirst } = address;
  const { count, page, pages } = shown;
  const link = (change: Partial<Address>): string => linkTo({ ...address, page: 1, saved: undefined, ...change });
  return (
    <>
      <search>
        <form method="get" action="./">
          {address.language && <input type="hidden" name="lang" value={address.language} />}
          {oldestFirst && <input type="hidden" name="order" value="oldest" />}
          <input
            type="search"
            name="q"
            value={search}
            maxlength={MAX_SEARCH_LENGTH}
            placeholder={phrases.searchHint[language]}
            aria-label={phrases.searchHint[language]}
          />
          <button type="submit">{phrases.search[language]}</button>
        </form>
      </search>
      <p class="count">
        <strong>{phrases.rowCount(count)[language]}</strong>
        {search !== '' && <a href={link({ search: '' })}>{phrases.showAll[language]}</a>}
        <a class="order" href={link({ oldestFirst: !oldestFirst })}>
          {(oldestFirst ? phrases.oldestFirst : phrases.newestFirst)[language]} ↕&#xfe0e;
        </a>
      </p>
      {count === 0 ? <p class="card empty">{phrases.noMatch[language]}</p> : children}
      {pages > 1 && (
        <nav>
          {page > 1 && (
            <a rel="prev" href={link({ page: page - 1 })}>
              {phrases.previous[language]}
            </a>
          )}
          <span>{phrases.position(page, pages)[language]}</span>
          {page < pages && (
            <a rel="next" href={link({ page: page + 1 })}>
              {phrases.next[language]}
            </a>
          )}
        </nav>
      )}
    </>
  );
}
