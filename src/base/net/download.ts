import type { LookupAddress } from 'node:dns';
import { type IncomingMessage, get as plainGet } from 'node:http';
import { get as secureGet } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { Refusal } from '../errors.ts';
import type { Phrase } from '../phrase.ts';
import { type Capped, readCapped } from './capped.ts';
import { type Network, parseLink } from './network.ts';
import { networkPhrases as phrases } from './phrases.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; AI-Haikaru)',
  'accept-encoding': 'gzip, br',
};

export interface Wanted {
  /** The `Accept` header. */
  readonly accept: string;
  /** After decompression. */
  readonly maxBytes: number;
  /** Throws for a type that is not worth fetching. */
  checkType?(contentType: string): void;
}

export interface Download extends Capped {
  /** After redirects. */
  readonly url: URL;
  readonly contentType: string;
}

/** Rule D7: one GET without cookies, from addresses that the network allows. */
export async function download(first: URL, wanted: Wanted, network: Network, signal: AbortSignal): Promise<Download> {
  let url: URL | undefined = first;
  for (let hop = 0; url && hop <= MAX_REDIRECTS; hop++) {
    const response = await get(url, wanted, network, signal);
    try {
      const { statusCode: status = 0, headers } = response;
      if (REDIRECTS.includes(status)) {
        // Node reads a header as Latin-1, and browsers read this one as UTF-8.
        url = headers.location ? parseLink(Buffer.from(headers.location, 'latin1').toString(), url) : undefined;
        continue;
      }
      if (status >= 300) throw new Refusal(explain(status));
      const contentType = headers['content-type'] ?? 'text/html';
      wanted.checkType?.(contentType);
      return { url, contentType, ...(await readCapped(decompressed(response), wanted.maxBytes)) };
    } finally {
      response.destroy();
    }
  }
  throw new Refusal(phrases.badRedirect);
}

function get(url: URL, { accept }: Wanted, network: Network, signal: AbortSignal): Promise<IncomingMessage> {
  // Node connects to an IP address without a lookup. URL has already turned every spelling of one into the usual.
  const literal = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(literal) && !network.allows(literal)) throw new Refusal(phrases.notPublic);
  const headers = { ...HEADERS, accept };
  // A connection of its own, so that none is reused or sent through a proxy without the check.
  const options = { agent: false, lookup: checkedLookup(network), autoSelectFamily: true, headers, signal };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? secureGet : plainGet)(url, options, resolve)
      .on('error', reject)
      // An upgrade that nobody asked for closes the request without an error.
      .on('close', () => reject(new Refusal(phrases.unreachable)));
  });
}

/** The socket gets the very addresses that were checked, so a name cannot change its answer in between. */
function checkedLookup(network: Network): LookupFunction {
  async function resolve(hostname: string): Promise<LookupAddress[]> {
    const addresses = await network.resolve(hostname).catch(() => []);
    if (addresses.length === 0) throw new Refusal(phrases.unknownHost);
    if (!addresses.every(({ address }) => network.allows(address))) throw new Refusal(phrases.notPublic);
    return addresses;
  }
  return (hostname, _options, answer) => {
    resolve(hostname).then(
      (addresses) => answer(null, addresses),
      (error: Error) => answer(error, []),
    );
  };
}

function decompressed(response: IncomingMessage): Readable {
  const coding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['br', 'gzip', 'deflate'].includes(coding)) return response;
  // The pipeline hands any error to the last stream's reader.
  return pipeline(response, coding === 'br' ? createBrotliDecompress() : createUnzip(), () => undefined);
}

function explain(status: number): Phrase {
  if (status === 404 || status === 410) return phrases.gone(status);
  return status === 401 || status === 403 ? phrases.closed(status) : phrases.failing(status);
}
