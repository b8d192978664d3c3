import { LANGUAGES, type Language } from '../../../base/phrase.ts';

export const MAX_SEARCH_LENGTH = 100;

/** What a page's address asks for. */
export interface Address {
  /** Without one, the page speaks its chat's language. */
  readonly language?: Language | undefined;
  readonly search: string;
  readonly oldestFirst: boolean;
  readonly page: number;
  /** The row that the visitor has just saved, or 0 if it is gone. */
  readonly saved?: number | undefined;
  /** The row that the form is to change. */
  readonly edit?: number | undefined;
}

/** Whatever makes no sense counts as not given. */
export function readAddress({
  lang,
  q = '',
  order,
  page = '',
  saved = '',
  edit = '',
}: Record<string, string>): Address {
  return {
    language: LANGUAGES.find((language) => language === lang),
    search: q.trim().slice(0, MAX_SEARCH_LENGTH),
    oldestFirst: order === 'oldest',
    page: /^[1-9]\d{0,8}$/.test(page) ? Number(page) : 1,
    saved: /^\d{1,9}$/.test(saved) ? Number(saved) : undefined,
    edit: /^[1-9]\d{0,8}$/.test(edit) ? Number(edit) : undefined,
  };
}

/** Relative, so that it holds behind a proxy that adds a prefix. */
export function linkTo({
  language,
  search,
  oldestFirst,
  page = 1,
  saved,
  edit,
  key,
}: Partial<Address> & { key?: string | undefined }): string {
  const query = new URLSearchParams({
    ...(language && { lang: language }),
    ...(search && { q: search }),
    ...(oldestFirst && { order: 'oldest' }),
    ...(page > 1 && { page: String(page) }),
    ...(saved !== undefined && { saved: String(saved) }),
    ...(edit && { edit: String(edit) }),
    ...(key && { key }),
  });
  return query.size > 0 ? `./?${query}` : './';
}
