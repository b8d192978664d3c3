import type { PerMinute } from '../limits.ts';

export const MAX_LOCAL_BYTES = 1024 * 1024;
export const MAX_SESSION_BYTES = 256 * 1024;
/** Of one visitor on one site. The one that wrote longest ago gives way. */
export const MAX_TABS = 8;
export const MAX_SITE_BYTES = 50 * 1024 * 1024;
/** Counted on top of the text, so that many empty things are not free. */
export const ITEM_BYTES = 100;
export const AREA_BYTES = 300;

/** A page gathers its changes into about one request a second. */
export const SAVES_PER_MINUTE: PerMinute = { visitor: 180, address: 3000, site: 6000 };

export const LOCAL_DAYS = 180;
export const CLOSED_SITE_DAYS = 30;
export const SESSION_DAYS = 1;
