import type { Page } from './page.ts';

export interface SentRow {
  readonly values: { readonly id: number };
  readonly mine: boolean;
}

export interface News {
  readonly table: string;
  readonly error?: { readonly code: string; readonly message: string };
  readonly reset?: boolean;
  readonly rows?: readonly SentRow[];
  readonly removed?: readonly number[];
  readonly more?: boolean;
}

export interface Listener {
  /** Undefined while there is nothing to watch. */
  query(): string | undefined;
  hear(news: News): void;
  /** The bot answered, but not with a stream. */
  refused(): void;
}

/** The bot speaks every 16 s. A phone that changes networks is told nothing by its old connection. */
const SILENCE_MS = 40_000;
const LONGEST_WAIT_MS = 4_000;
const WAIT_WHEN_REFUSED_MS = 10_000;

/** Keeps a page's one stream open while the page can be seen. Gives the way to start it anew. */
export function keepWatching(page: Page, listener: Listener): () => void {
  let current: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function restart(after = 0): void {
    current?.abort();
    current = undefined;
    clearTimeout(timer);
    timer = setTimeout(connect, after);
  }

  async function connect(): Promise<void> {
    const query = listener.query();
    // A browser has six connections to a host, which tabs in the background would use up.
    if (!query || document.hidden) return;
    const own = new AbortController();
    current = own;
    const expectWord = (): void => {
      clearTimeout(timer);
      timer = setTimeout(restart, SILENCE_MS);
    };
    let wait = Math.min(200 * 2 ** failures++, LONGEST_WAIT_MS);
    try {
      expectWord();
      const { status, body } = await fetch(page.url(`tables/_watch?${query}`), { signal: own.signal });
      if (status !== 200 || !body) {
        if (status >= 500) throw new Error();
        wait = WAIT_WHEN_REFUSED_MS;
        listener.refused();
      } else {
        const [reader, decoder] = [body.getReader(), new TextDecoder()];
        for (let rest = '', read = await reader.read(); read.value && current === own; read = await reader.read()) {
          expectWord();
          const events = (rest + decoder.decode(read.value, { stream: true })).split('\n\n');
          rest = events.pop() ?? '';
          for (const event of events.filter((event) => event.startsWith('data:'))) {
            const news: News = JSON.parse(event.slice(5));
            if (!news.error) [failures, wait] = [1, 200];
            listener.hear(news);
          }
        }
      }
    } catch {
      // The connection is lost. The next one begins with every row.
    }
    // Not all phones of a class at the same moment.
    if (current === own) restart(wait * (1 + Math.random() / 2));
  }

  addEventListener('online', () => restart());
  document.addEventListener('visibilitychange', () => restart());
  return () => restart();
}
