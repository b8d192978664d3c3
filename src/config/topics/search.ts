import type { Setting } from '../setting.ts';

export const SEARCH = {} as const satisfies Record<string, Setting>;
