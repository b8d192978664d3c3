import type { Setting } from '../setting.ts';

export const IMAGES = {} as const satisfies Record<string, Setting>;
