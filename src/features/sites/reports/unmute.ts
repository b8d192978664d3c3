import { attributesOf, tagsOf } from '../scan.ts';

const ELSEWHERE = /^\s*(?:[a-z][a-z\d+.-]*:|[/\\]{2})/i;
const OPENING = '<script'.length;

/**
 * Loads a page's own script files with CORS. To a page without an origin they come from elsewhere, so a browser would
 * report their errors as "Script error." and their rejections not at all. Another site's scripts may not allow CORS.
 */
export function unmuteScripts(page: Buffer): Buffer {
  // One character for each byte, so that an offset holds in both.
  const source = page.toString('latin1');
  const pieces: Buffer[] = [];
  let done = 0;
  for (const { tag, offset } of tagsOf(source)) {
    if (!/^<(?:script|base)\s/i.test(tag)) continue;
    const attributes = attributesOf(tag);
    if (ELSEWHERE.test(attributes.get('href') ?? '')) break;
    const address = attributes.get('src');
    if (!address || ELSEWHERE.test(address) || attributes.has('crossorigin') || attributes.get('type') === 'module')
      continue;
    pieces.push(page.subarray(done, offset + OPENING), Buffer.from(' crossorigin'));
    done = offset + OPENING;
  }
  return done === 0 ? page : Buffer.concat([...pieces, page.subarray(done)]);
}
