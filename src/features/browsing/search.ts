import * as v from 'valibot';
import type { Settings } from '../../base/config/settings.ts';
import { withDeadline } from '../../base/deadline.ts';
import { OperatorError } from '../../base/errors.ts';
import { readCapped } from '../../base/net/capped.ts';
import { parseLink } from '../../base/net/network.ts';
import type { Phrase } from '../../base/phrase.ts';
import { clip } from '../../base/text.ts';
import { oneLine } from './clean-text.ts';
import { searchFaults as faults } from './phrases.ts';
import { MAX_RESULTS, PROVIDERS, type Provider } from './search-providers.ts';

const TIMEOUT_MS = 15_000;
const MAX_REPLY_BYTES = 2 * 1024 ** 2;
const MAX_TITLE = 120;
const MAX_SNIPPET = 600;
/** 432 and 433 are Tavily's, for a plan that is used up. */
const USED_UP = [402, 429, 432, 433];

export interface SearchResult {
  readonly title: string;
  readonly url: URL;
  readonly snippet: string;
}

/** The operator's search service. The operator chose its address, so it may be a private one. */
export class WebSearch {
  constructor(private readonly settings: Settings) {}

  missingSettings(): string[] {
    const name = this.settings.SEARCH_PROVIDER;
    if (!name) return ['SEARCH_PROVIDER'];
    return this.settings[PROVIDERS[name].needs] ? [] : [PROVIDERS[name].needs];
  }

  /** Throws an `OperatorError` when the service fails. */
  async find(query: string, signal: AbortSignal): Promise<SearchResult[]> {
    const name = this.settings.SEARCH_PROVIDER;
    if (!name) throw new Error('No search provider is set.');
    const provider = PROVIDERS[name];
    const body = await this.#ask(provider, query, signal);
    const reply = v.safeParse(v.pipe(v.string(), v.parseJson(), provider.reply), body);
    if (!reply.success) throw new OperatorError(faults.notResults);
    const { hits, failed } = reply.output;
    if (failed && hits.length === 0) throw new OperatorError(faults.enginesDown);

    const tidy = async (text: string, length: number): Promise<string> => {
      const start = text.slice(0, 4 * length);
      const words = provider.writesHtml ? (await (await import('./html.ts')).readHtml(start, signal)).text : start;
      return clip(oneLine(words), length);
    };
    const results = new Map<string, SearchResult>();
    for (const hit of hits) {
      const url = parseLink(hit.url);
      if (!url || results.has(url.href)) continue;
      const title = (await tidy(hit.title, MAX_TITLE)) || url.hostname;
      results.set(url.href, { url, title, snippet: await tidy(hit.snippet, MAX_SNIPPET) });
      if (results.size === MAX_RESULTS) break;
    }
    return [...results.values()];
  }

  #ask(provider: Provider, query: string, cancel: AbortSignal): Promise<string> {
    const { url, headers, ...request } = provider.request(query, this.settings);
    return withDeadline(TIMEOUT_MS, cancel, async (signal) => {
      const response = await fetch(url, {
        ...request,
        headers: { accept: 'application/json', ...headers },
        // A redirect would take the key along, and SearXNG makes one wherever a query's `!!` asks.
        redirect: 'manual',
        signal,
      });
      if (!response.ok || !response.body) {
        await response.body?.cancel();
        throw new OperatorError(this.#explain(response.status));
      }
      return (await readCapped(response.body, MAX_REPLY_BYTES)).bytes.toString();
    }).catch((cause: unknown) => {
      cancel.throwIfAborted();
      throw cause instanceof OperatorError ? cause : new OperatorError(faults.unreachable, { cause });
    });
  }

  #explain(status: number): Phrase {
    if (status === 403 && this.settings.SEARCH_PROVIDER === 'searxng') return faults.jsonOff;
    return USED_UP.includes(status) ? faults.usedUp(status) : faults.refused(status);
  }
}
