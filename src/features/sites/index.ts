import type { FeatureWith } from '../feature.ts';
import { Sites } from './file.ts';
import { createSiteApp } from './routes.ts';

export { checkSite } from './check.ts';
export { type SiteContents, siteContents } from './contents.ts';
export { findSiteFile, isPrivateName, type Publisher, type SiteFile } from './file.ts';
export { newSiteId, siteBase, siteLink } from './link.ts';
export { sitePhrases } from './phrases.ts';
export { notFound } from './routes.ts';

/** Serves what other features publish, under `/site/<id>/`. */
export const sitesFeature: FeatureWith<Sites> = {
  start({ log }) {
    const sites = new Sites();
    return { api: sites, routes: createSiteApp({ sites, log }) };
  },
};
