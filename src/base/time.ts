import type { Phrase } from './phrase.ts';

/** Such as "25 Dec, 19:30". */
export function formatMoment(time: number, timeZone: string): Phrase {
  const options = { timeZone, day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' } as const;
  return { id: new Date(time).toLocaleString('id-ID', options), en: new Date(time).toLocaleString('en-GB', options) };
}
