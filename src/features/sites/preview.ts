import type { Settings } from '../../base/config/settings.ts';
import type { LinkPreview } from '../../chat/channel.ts';
import { decodeText } from './encoding.ts';
import { readWhole } from './file.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { siteBase } from './link.ts';
import { outlineOf } from './rewrite/outline.ts';
import type { Sites } from './sites.ts';

/** A link to a site's front page or another of its pages, without the punctuation after it. */
const PAGE_LINK = /^(\w+)\/((?:[\w-]+\/)*(?:[\w-]+\.html?)?)(?![\w/%-]|[.?#]\w)/;

/** For the first link in a text to one of these sites. It reads the page's file, and fetches nothing. */
export async function previewIn(text: string, sites: Sites, settings: Settings): Promise<LinkPreview | undefined> {
  const base = `${siteBase(settings).url}/site/`;
  const [link, id = '', path = ''] = PAGE_LINK.exec(text.split(base, 2)[1] ?? '') ?? [];
  const file = await sites.find(id)?.publisher.open(id, path.replace(/(?<=^|\/)$/, 'index.html').split('/'));
  if (typeof file !== 'object') return undefined;
  const url = base + link;
  if ('answer' in file) return file.title ? { url, title: file.title, description: '' } : undefined;
  if (file.size > MAX_TEXT_BYTES) return undefined;
  const { title, description } = await outlineOf(await decodeText(await readWhole(file)));
  return title ? { url, title, description } : undefined;
}
