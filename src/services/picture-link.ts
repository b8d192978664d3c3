import { once } from 'node:events';
import { type IncomingMessage, get as plainGet } from 'node:http';
import { get as secureGet } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { readCapped } from '../browsing/capped.ts';
import type { Network } from '../browsing/network.ts';

const MAX_BYTES = 9 * 1024 * 1024;
const TIMEOUT_MS = 60_000;

/** Rule D7 for a picture that a service left at a link: no key, no redirect, and only the addresses that were checked. */
export async function fetchPicture(link: string, network: Network, signal: AbortSignal): Promise<Buffer> {
  const url = new URL(link);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await network.resolve(host);
  if (addresses.length === 0 || !addresses.every(({ address }) => network.allows(address)))
    throw new Error(`${host} is not a public address`);
  const lookup: LookupFunction = (_host, _options, answer) => process.nextTick(answer, null, addresses);
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MS);
  const options = { agent: false, lookup, autoSelectFamily: true, signal: AbortSignal.any([signal, deadline.signal]) };
  try {
    const request = (url.protocol === 'https:' ? secureGet : plainGet)(url, options);
    // Once the answer has begun, a failure reaches us through its stream.
    request.on('error', () => undefined);
    const [response] = (await once(request, 'response', { signal: options.signal })) as [IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`);
    const { bytes, cut } = await readCapped(response, MAX_BYTES);
    if (cut) throw new Error(`> ${MAX_BYTES} B`);
    return bytes;
  } finally {
    clearTimeout(timer);
    deadline.abort();
  }
}
