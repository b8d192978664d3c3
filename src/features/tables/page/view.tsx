import { hash } from 'node:crypto';
import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Language, Phrase } from '../../../base/phrase.ts';
import { clip } from '../../../base/text.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { OpenTable, Row } from '../types.ts';
import { titleOf } from '../values/format.ts';
import { formatSum } from '../values.ts';
import { type Address, linkTo, MAX_SEARCH_LENGTH } from './address.ts';
import { AddForm, EditForm } from './form.tsx';
import type { Refused } from './posting.ts';
import type { Shown } from './reading.ts';
import { STYLE } from './style.ts';

/** On top of the sandbox that every site has: a slip in escaping could run nothing. The runtime has started before it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; connect-src *; base-uri 'none'";
const SIGN_IN = '_haikaru/login';
const MAX_PREVIEWED_LENGTH = 120;

export interface Drawn extends Shown {
  readonly grid: JSX.Element;
}

interface View {
  readonly table: OpenTable;
  readonly address: Address;
  readonly language: Language;
  when(time: number): string;
  /** The visitor's, which a form has to carry. */
  readonly key: string | undefined;
  /** The name of whoever is signed in. */
  readonly me: string | undefined;
  /** The rows that the visitor added. */
  readonly own: JSX.Element | undefined;
  readonly editing: Row | undefined;
  readonly drawn: Drawn | undefined;
  /** Why the rows could not be read just now. */
  readonly unread: Phrase | undefined;
  readonly refused: Refused | undefined;
}

export function renderPage(view: View): string {
  const { table, address, language, me, own, drawn, unread, refused } = view;
  const { may, columns, rowCount } = table;
  const failure = refused?.reason ?? unread;
  const page = (
    <html lang={language}>
      <Head {...view} />
      <body data-haikaru-table={table.name}>
        <Live id="header">
          <Header {...view} />
        </Live>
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
          <Live id="form" state={[formOf(view), columns]}>
            <Form {...view} />
          </Live>
          <Live id="own">
            {me === undefined && !(may.add && may.read) && (
              <a class="sign-in" href={SIGN_IN}>
                {phrases.signInToUse[language]}
              </a>
            )}
            {own && <h2>{phrases.ownRows[language]}</h2>}
            {own}
            {own && drawn && <h2>{phrases.allRows[language]}</h2>}
          </Live>
          <Live id="search" state={[drawn !== undefined && rowCount > 0]}>
            {drawn && rowCount > 0 && <Search {...view} />}
          </Live>
          <Live id="records">
            {drawn && <Records {...view} drawn={drawn} />}
            {may.read && failure && (
              <a class="back" href={linkTo({ language: address.language })}>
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
          </Live>
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${page}`;
}

/** The runtime swaps it when it differs. One that is typed into is swapped only when its `state` does. */
function Live({ id, state, children }: { id: string; state?: unknown[]; children: Child }): JSX.Element {
  return (
    <div id={id} data-live={state ? hash('sha256', JSON.stringify(state), 'base64url') : ''}>
      {children}
    </div>
  );
}

function formOf({ table, own, editing }: View): 'edit' | 'add' | 'none' {
  if (editing) return 'edit';
  return table.may.add && !(table.onePerPerson && own) ? 'add' : 'none';
}

function Form(view: View): JSX.Element | null {
  const { table, address, language, key, editing, refused } = view;
  const action = linkTo({ language: address.language, edit: editing?.number, key });
  const form = { table, language, action, refused };
  if (editing) return <EditForm {...form} row={editing} back={linkTo({ language: address.language })} />;
  if (formOf(view) === 'none') return null;
  const isFirstThing = address.saved === undefined && (!table.may.read || table.rowCount === 0);
  return <AddForm {...form} isOpen={refused !== undefined || isFirstThing} />;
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

function Header({ table, address, language, drawn: shown, me, when }: View): JSX.Element {
  const other = language === 'id' ? 'en' : 'id';
  return (
    <header>
      <p class="top">
        <span>{phrases.kind[language]}</span>
        <a href={SIGN_IN}>{me ?? phrases.signIn[language]}</a>
        <a href={linkTo({ ...address, language: other, saved: undefined })} lang={other}>
          {phrases.languageName[other]}
        </a>
      </p>
      <h1>{titleOf(table)}</h1>
      {table.may.read && <p class="updated">{phrases.updated(when(table.changedAt))[language]}</p>}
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

function Search({ address, language }: View): JSX.Element {
  const { search, oldestFirst } = address;
  return (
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
  );
}

/** The rows and the way to the other pages. */
function Records({ table, address, language, drawn }: View & { drawn: Drawn }): JSX.Element {
  if (table.rowCount === 0) return <p class="card empty">{phrases.empty[language]}</p>;
  const { search, oldestFirst } = address;
  const { count, page, pages, grid } = drawn;
  const link = (change: Partial<Address>): string =>
    linkTo({ ...address, page: 1, saved: undefined, edit: undefined, ...change });
  return (
    <>
      <p class="count">
        <strong>{phrases.rowCount(count)[language]}</strong>
        {search !== '' && <a href={link({ search: '' })}>{phrases.showAll[language]}</a>}
        <a class="order" href={link({ oldestFirst: !oldestFirst })}>
          {(oldestFirst ? phrases.oldestFirst : phrases.newestFirst)[language]} ↕&#xfe0e;
        </a>
      </p>
      {count === 0 ? <p class="card empty">{phrases.noMatch[language]}</p> : grid}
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
