import type { FeatureWith } from '../feature.ts';
import { createSiteApp } from './routes.ts';
import { Sites } from './sites.ts';

/** Serves what other features publish, under `/site/<id>/`. */
export const sitesFeature: FeatureWith<Sites> = {
  start({ log }) {
    const sites = new Sites();
    return { api: sites, routes: createSiteApp({ workspaces: sites, log }) };
  },
};
