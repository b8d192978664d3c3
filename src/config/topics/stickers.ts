import type { Setting } from '../setting.ts';

export const STICKERS = {} as const satisfies Record<string, Setting>;
