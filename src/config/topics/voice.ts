import type { Setting } from '../setting.ts';

export const VOICE = {} as const satisfies Record<string, Setting>;
