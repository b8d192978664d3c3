/** What the server wrote into the page for this visit. */
export interface Start {
  readonly key?: string;
  readonly language: 'id' | 'en';
  /** Relative to the page. */
  readonly root: string;
  readonly boot: Record<string, unknown>;
}

/** What each part of the runtime builds on. */
export interface Page {
  /** From the server's `addBoot` hooks. */
  readonly boot: Record<string, unknown>;
  /** `window.haikaru`. */
  readonly haikaru: Record<string, unknown>;
  /** The site's address, with its last slash. */
  readonly root: string;
  say(phrase: { id: string; en: string }): string;
  /** Of an endpoint, with the visitor's key. */
  url(path: string): string;
  /** A GET, or with a body a POST. Rejects with a `PageError`. */
  request<T>(path: string, body?: unknown, init?: RequestInit): Promise<T>;
}

export class PageError extends Error {
  constructor(
    message: string,
    /** 0 if there was no answer. */
    readonly status: number,
    readonly code: string,
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

const OFFLINE = {
  id: 'Tidak tersambung ke server. Cek internetmu, lalu coba lagi.',
  en: 'The server cannot be reached. Check your connection and try again.',
};
const CLOSED = { id: 'Situs ini sudah ditutup.', en: 'This site has been closed.' };

export function createPage({ key = '', language, root: relative, boot }: Start): Page {
  // Taken now, since a page may declare globals of the same names.
  const { fetch, URL } = window;
  const root = new URL(relative, location.href).href;
  const say: Page['say'] = (phrase) => phrase[language];
  const url = (path: string): string => `${root}_haikaru/${path}${path.includes('?') ? '&' : '?'}key=${key}`;

  async function request<T>(path: string, body?: unknown, init?: RequestInit): Promise<T> {
    // As plain text, which needs no preflight.
    const post = body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(url(path), { ...post, ...init }).catch(() => undefined);
    if (response?.status === 204) return undefined as T;
    if (response?.status === 404) throw new PageError(say(CLOSED), 404, 'closed');
    const answer = await response?.json().catch(() => undefined);
    if (response?.ok && answer !== undefined) return answer;
    if (!response || !answer?.error) throw new PageError(say(OFFLINE), 0, 'offline');
    throw new PageError(answer.error.message, response.status, answer.error.code, answer.error.retryAfter);
  }

  return { boot, haikaru: {}, root, say, url, request };
}
