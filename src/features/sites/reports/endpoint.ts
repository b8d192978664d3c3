import { type Endpoint, readJson, requireVisitor } from '../api.ts';
import type { Sites } from '../sites.ts';
import { REPORT } from './errors.ts';

const MAX_BYTES = 4096;
const PER_MINUTE = { visitor: 20, address: 60, site: 120 };

/** Takes a report from a page. Nothing gives one back to a page. */
export function errorsEndpoint(sites: Sites): Endpoint {
  return async (c, visit) => {
    if (c.req.method !== 'POST') return undefined;
    requireVisitor(visit);
    sites.limitWrite(visit, 'errors', PER_MINUTE);
    await sites.errors.add(visit.site.id, await readJson(c, REPORT, MAX_BYTES));
    return new Response(null, { status: 204 });
  };
}
