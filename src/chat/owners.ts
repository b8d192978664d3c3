import type { Settings } from '../base/config/settings.ts';
import type { Person } from './types.ts';

/** Whoever has the console is an owner. Playground people have no phone, so they never are. */
export function isOwner(settings: Settings, { channel, phone }: Pick<Person, 'channel' | 'phone'>): boolean {
  return channel === 'console' || (phone !== undefined && (settings.OWNER_NUMBERS ?? []).includes(phone));
}
