import type { Core } from '../../feature.ts';
import type { Publisher } from '../../sites/index.ts';
import type { TableService } from '../service.ts';
import type { TablePages } from './page.ts';

/** A published table is a site of one page. */
export function createTablePublisher(core: Core, service: TableService): Publisher {
  // Loaded at the first visit.
  let pages: Promise<TablePages> | undefined;
  const open: Publisher['open'] = async (id, segments) => {
    const table = service.published(id);
    if (!table) return undefined;
    if (segments.length === 0) return 'folder';
    if (segments.join('/') !== 'index.html') return undefined;
    pages ??= import('./page.ts').then(({ TablePages }) => new TablePages(core, service));
    const loaded = await pages;
    return { title: table.name, answer: (c) => loaded.answer(c, table) };
  };
  const site: Publisher['site'] = (id) => {
    const table = service.published(id);
    return table && { id, chatId: table.chatId };
  };
  return { site, open };
}
