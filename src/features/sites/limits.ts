/** Larger pages, styles and scripts are served as they are. */
export const MAX_TEXT_BYTES = 8 * 1024 * 1024;

export interface PerMinute {
  readonly visitor: number;
  /** A whole class may share one. */
  readonly address: number;
  readonly site: number;
}

export const WRITES_PER_MINUTE: PerMinute = { visitor: 60, address: 600, site: 1200 };
