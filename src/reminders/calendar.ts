import { Temporal } from 'temporal-polyfill';
import { Refusal } from '../errors.ts';
import { reminderPhrases } from '../i18n/reminders.ts';
import type { Pattern } from './records.ts';
import type { When } from './words.ts';

/** Far enough to find any day of the year. */
const DAYS_AHEAD = 367;
const MAX_YEARS = 5;

/** The first moment after `after` that fits. A time that daylight saving skips moves on by the skipped hour. */
export function nextTime(
  { zone, hour, minute, weekdays, month, day }: Pattern,
  after: number,
  { clampDay = true } = {},
): number | undefined {
  const today = Temporal.Instant.fromEpochMilliseconds(after).toZonedDateTimeISO(zone).toPlainDate();
  for (let days = 0; days <= DAYS_AHEAD; days++) {
    const date = today.add({ days });
    // "Every 31st" means the last day of a shorter month.
    const wantedDay = day !== undefined && clampDay ? Math.min(day, date.daysInMonth) : day;
    if (
      (weekdays && !weekdays.includes(date.dayOfWeek)) ||
      (month ?? date.month) !== date.month ||
      (wantedDay ?? date.day) !== date.day
    )
      continue;
    const time = at(date, hour, minute, zone);
    if (time > after) return time;
  }
  return undefined;
}

/** Turns what was said into an instant, and into a pattern if it repeats. */
export function resolveWhen(when: When, zone: string, now: number): { dueAt: number; pattern: Pattern | undefined } {
  const today = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(zone);
  if (when.seconds !== undefined) return once(now + when.seconds * 1000, now);
  if (when.hour === undefined) throw new Refusal(reminderPhrases.whatTime);

  const { weekdays, year, month, day, days, minute = 0 } = when;
  const hour = hourOfDay(when.hour, when.partOfDay);
  if (when.hour > 24 || minute > 59 || (day ?? 1) > 31 || day === 0) throw new Refusal(reminderPhrases.noSuchTime);
  // Past midnight, "tonight" is tomorrow on the calendar.
  const afterMidnight = Number(
    when.hour === 24 || (/^(mal[ae]m|night)$/i.test(when.partOfDay ?? '') && hour < 5 && today.hour >= 5),
  );
  if (!when.repeats && days !== undefined)
    return once(at(today.toPlainDate().add({ days: days + afterMidnight }), hour, minute, zone), now);
  if (!when.repeats && year && month && day) {
    const date = Temporal.PlainDate.from({ year, month, day });
    if (date.month !== month || date.day !== day) throw new Refusal(reminderPhrases.noSuchTime);
    return once(at(date, hour, minute, zone), now);
  }
  const pattern = { zone, hour, minute, weekdays, month, day };
  const after = when.notToday ? today.add({ days: 1 }).startOfDay().epochMilliseconds - 1 : now;
  const dueAt = nextTime(pattern, after, { clampDay: when.repeats === true });
  if (dueAt === undefined) throw new Refusal(reminderPhrases.noSuchTime);
  return { dueAt, pattern: when.repeats && pattern };
}

function once(dueAt: number, now: number): { dueAt: number; pattern: undefined } {
  if (dueAt <= now) throw new Refusal(reminderPhrases.inThePast);
  if (dueAt > now + MAX_YEARS * 366 * 86_400_000) throw new Refusal(reminderPhrases.tooFar(MAX_YEARS));
  return { dueAt, pattern: undefined };
}

function at(date: Temporal.PlainDate, hour: number, minute: number, timeZone: string): number {
  return date.toZonedDateTime({ timeZone, plainTime: { hour, minute } }).epochMilliseconds;
}

function hourOfDay(hour: number, part = ''): number {
  if (hour > 12) return hour % 24;
  if (/^(mal[ae]m|night)$/i.test(part)) return hour === 12 || hour < 5 ? hour % 12 : hour + 12;
  if (/^siang$/i.test(part)) return hour < 6 ? hour + 12 : hour;
  if (/^(sore|pm|afternoon|evening)$/i.test(part)) return (hour % 12) + 12;
  return part ? hour % 12 : hour;
}
