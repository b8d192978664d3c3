import { isUtf8 } from 'node:buffer';
import sniffEncoding from 'html-encoding-sniffer';
import { decode } from 'whatwg-encoding';
import { Refusal } from '../../base/errors.ts';
import type { Download, Wanted } from '../../base/net/download.ts';
import { clip } from '../../base/text.ts';
import { visible } from './clean-text.ts';
import { type Article, MAX_CHARACTERS, readHtml } from './html.ts';
import { pagePhrases as phrases } from './phrases.ts';

const TEXT = /^(?:text\/|application\/(?:[\w.-]+\+)?(?:json|xml)\b)/i;

export const A_PAGE: Wanted = {
  accept: 'text/html, text/*;q=0.9, */*;q=0.1',
  maxBytes: 3 * 1024 ** 2,
  checkType(contentType) {
    if (!TEXT.test(contentType)) throw new Refusal(phrases.notText);
  },
};

export interface Page extends Article {
  /** After redirects. */
  readonly url: URL;
}

/** A download as text, decoded as a browser would. */
export async function toPage({ url, contentType, bytes, cut }: Download, signal: AbortSignal): Promise<Page> {
  const encoding = sniffEncoding(bytes, {
    transportLayerEncodingLabel: /charset=["']?([\w:.-]+)/i.exec(contentType)?.[1],
    // A cut can fall inside a character.
    defaultEncoding: cut || isUtf8(bytes) ? 'UTF-8' : 'windows-1252',
  });
  const source = decode(bytes, encoding);
  if (source.slice(0, 1024).includes('\0')) throw new Refusal(phrases.notText);
  const article = /^[^;]*html/i.test(contentType) ? await readHtml(source, signal) : plain(source);
  if (!article.text) throw new Refusal(phrases.empty);
  return { ...article, url, cut: cut || article.cut };
}

function plain(source: string): Article {
  const start = clip(source, MAX_CHARACTERS);
  return { title: '', text: visible(start).trim(), base: undefined, anchors: [], cut: start !== source };
}
