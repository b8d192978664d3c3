import * as v from 'valibot';
import type { Settings } from '../../base/config/settings.ts';

export const MAX_RESULTS = 5;

interface Hit {
  readonly title: string;
  readonly url: string;
  readonly snippet: string;
}

interface SearchRequest {
  readonly url: string;
  readonly method?: 'POST';
  readonly headers?: Record<string, string>;
  readonly body?: string;
}

export interface Provider {
  readonly needs: 'SEARCH_URL' | 'SEARCH_API_KEY';
  request(query: string, settings: Settings): SearchRequest;
  /** `failed`: an empty list would not mean that nothing exists. */
  readonly reply: v.GenericSchema<unknown, { hits: Hit[]; failed?: boolean }>;
  /** Its titles and snippets hold tags and entities. */
  readonly writesHtml?: boolean;
}

const text = v.nullish(v.string(), '');
const results = v.array(
  v.pipe(
    v.object({ title: text, url: text, content: text, description: text }),
    v.transform(({ title, url, content, description }): Hit => ({ title, url, snippet: content || description })),
  ),
);

/** Operators paste the address of the server, or that of its search page. */
function endpoint(base: string, path: string): string {
  return base.endsWith(path) ? base : base + path;
}

export const PROVIDERS: Readonly<Record<NonNullable<Settings['SEARCH_PROVIDER']>, Provider>> = {
  searxng: {
    needs: 'SEARCH_URL',
    request: (q, { SEARCH_URL = '' }) => ({
      url: `${endpoint(SEARCH_URL, '/search')}?${new URLSearchParams({ q, format: 'json', safesearch: '1' })}`,
    }),
    reply: v.pipe(
      v.object({ results, unresponsive_engines: v.optional(v.array(v.unknown()), []) }),
      v.transform((reply) => ({ hits: reply.results, failed: reply.unresponsive_engines.length > 0 })),
    ),
  },
  brave: {
    needs: 'SEARCH_API_KEY',
    request(q, { SEARCH_URL = 'https://api.search.brave.com', SEARCH_API_KEY = '', BOT_LANGUAGE }) {
      const country = BOT_LANGUAGE === 'id' ? 'ID' : 'ALL';
      const query = new URLSearchParams({ q, country, count: `${MAX_RESULTS}`, text_decorations: 'false' });
      return {
        url: `${endpoint(SEARCH_URL, '/res/v1/web/search')}?${query}`,
        headers: { 'x-subscription-token': SEARCH_API_KEY },
      };
    },
    // `web` is left out when nothing was found.
    reply: v.pipe(
      v.object({ type: v.literal('search'), web: v.nullish(v.object({ results })) }),
      v.transform(({ web }) => ({ hits: web?.results ?? [] })),
    ),
    writesHtml: true,
  },
  tavily: {
    needs: 'SEARCH_API_KEY',
    request: (query, { SEARCH_URL = 'https://api.tavily.com', SEARCH_API_KEY }) => ({
      url: endpoint(SEARCH_URL, '/search'),
      method: 'POST',
      headers: { authorization: `Bearer ${SEARCH_API_KEY}`, 'content-type': 'application/json' },
      body: JSON.stringify({ query, max_results: MAX_RESULTS, search_depth: 'basic' }),
    }),
    reply: v.pipe(
      v.object({ results }),
      v.transform((reply) => ({ hits: reply.results })),
    ),
  },
};
