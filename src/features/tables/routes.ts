import type { Core } from '../feature.ts';
import type { Sites } from '../sites/index.ts';
import type { TableEndpoint } from './api/endpoint.ts';
import type { TablePages } from './page/page.ts';
import type { TableService } from './service.ts';
import { titleOf } from './values/format.ts';

/** Gives every site its tables, and makes a published table a site of one page. The code loads at the first visit. */
export function serveTables(core: Core, sites: Sites, service: TableService): void {
  let endpoint: Promise<TableEndpoint> | undefined;
  sites.addEndpoint('tables', async (c, visit, rest) => {
    endpoint ??= import('./api/endpoint.ts').then(({ TableEndpoint }) => new TableEndpoint(core, sites, service));
    return (await endpoint).answer(c, visit, rest);
  });

  let pages: Promise<TablePages> | undefined;
  const answer: TablePages['answer'] = async (c, visit, table) => {
    pages ??= import('./page/page.ts').then(({ TablePages }) => new TablePages(core, sites, service));
    return (await pages).answer(c, visit, table);
  };
  sites.add({
    site(id) {
      const table = service.published(id);
      return table && { id, chatId: table.chatId };
    },
    async open(id, segments) {
      const table = service.published(id);
      if (!table) return undefined;
      if (segments.length === 0) return 'folder';
      if (segments.join('/') !== 'index.html') return undefined;
      return { title: titleOf(table), answer: (c, visit) => answer(c, visit, table) };
    },
  });
  // The same page, for one that is open and brings itself up to date.
  sites.addEndpoint('table-page', async (c, visit, rest) => {
    const table = c.req.method === 'GET' && rest.length === 0 ? service.published(visit.site.id) : undefined;
    return table && answer(c, visit, table);
  });
}
