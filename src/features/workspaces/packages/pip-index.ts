// The HTML form of Python's simple repository API, which every index and mirror serves.
import type { Links, Protocol } from './types.ts';

export const NAME = String.raw`[a-z\d](?:[\w.-]{0,198}[a-z\d])?`;

const PAGE = new RegExp(`^(${NAME})/$`, 'i');
const ANCHOR = /<a\s(?:[^"<>]|"[^"]{0,4096}"){1,4096}>/gi;
const KEPT = /\sdata-(?:requires-python="[^"]*"|yanked(?:="[^"]*")?)/g;

/** Lists wheels alone, so that pip is never offered anything to build. */
function rewrite(page: string, links: Links): string {
  const anchors = Array.from(page.matchAll(ANCHOR)).flatMap(([tag]) => {
    const address = /\shref="([^"]*)"/i.exec(tag)?.[1]?.replaceAll('&amp;', '&');
    if (!address || !/^[^?#]*\.whl(?:[?#]|$)/.test(address)) return [];
    return `<a href="${links.file(address)}"${tag.match(KEPT)?.join('') ?? ''}></a>`;
  });
  return ['<!DOCTYPE html>', ...anchors].join('\n');
}

export const pipIndex: Protocol = {
  mediaType: 'text/html',
  nameIn: (path) => PAGE.exec(path)?.[1],
  pageOf: (name) => `${name}/`,
  rewrite,
};
