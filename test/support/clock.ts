import { onTestFinished, vi } from 'vitest';

const hoursAhead = ((15 - new Date().getUTCHours() + 35) % 24) - 11;

/**
 * The zone in which this test file began between 15:00 and 16:00. A bot that lives there meets neither midnight, when
 * its budgets start anew, nor its nightly jobs. The sign in these names is the reverse of the usual one.
 */
export const AFTERNOON_ZONE = `Etc/GMT${hoursAhead > 0 ? '-' : '+'}${Math.abs(hoursAhead)}`;

/** For a test that names a zone or an hour. Timers stay real. */
export function stopClockAt(time: string): void {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(time) });
  onTestFinished(() => void vi.useRealTimers());
}
