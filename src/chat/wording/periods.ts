// Reads "sejak kemarin", "last month" or "2026-11-01..2026-11-15" as a stretch of time. It looks back, never ahead.
import type { Temporal } from 'temporal-polyfill';

/** In epoch milliseconds. `from` is within it and `to` is not. One that is still going on ends with today or later. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

type Moment = Temporal.ZonedDateTime;
type Span = readonly [from: Moment, to: Moment];
type Unit = keyof typeof UNITS;
/** A name such as "Monday" or "November" means the latest one that has begun by `anchor`. */
type Reader = (groups: (string | undefined)[], now: Moment, anchor: Moment) => Span | undefined;

const MAX_LENGTH = 100;
const UNITS = {
  minutes: 'menit|mnt|minutes?|mins?|m',
  hours: 'jam|hours?|hrs?|h|j',
  days: 'hari|hr|days?|d',
  weeks: 'minggu|pekan|weeks?|w',
  months: 'bulan|bln|months?',
  years: 'tahun|thn|years?',
};
export const WEEKDAYS = [
  'senin|monday',
  'selasa|tuesday',
  'rabu|wednesday',
  'kamis|thursday',
  "jum['’]?at|friday",
  'sabtu|saturday',
  'minggu|ahad|sunday',
];
export const MONTHS = [
  'jan(?:uar[iy])?',
  'feb(?:ruar[iy])?',
  'mar(?:et|ch)?',
  'apr(?:il)?',
  'mei|may',
  'jun[ie]?',
  'jul[iy]?',
  'agu(?:stus)?|ags|agt|aug(?:ust)?',
  'sep(?:t|tember)?',
  'o[kc]t(?:ober)?',
  'no[vp](?:ember)?',
  'de[sc](?:ember)?',
];
/** In hours from the day's start. */
const PARTS: Record<string, readonly [number, number]> = {
  'pagi|morning': [0, 12],
  siang: [10, 15],
  afternoon: [12, 18],
  sore: [15, 19],
  'mal[ae]m|evening|night': [18, 30],
};

const UNIT = `(${Object.values(UNITS).join('|')})`;
const MONTH = `(${MONTHS.join('|')})`;
const PART = `(${Object.keys(PARTS).join('|')})`;
const COUNT = String.raw`(\d{1,4}|se|satu |an? |one ) ?`;
const DAY = String.raw`(?:tanggal |tgl )?(\d{1,2})(?:st|nd|rd|th)?`;
export const YESTERDAY = '(?:kemar[ie]n|kmrn?|yesterday)';
export const AGO = `(?:(?:yang |yg )?lalu|ago|${YESTERDAY})`;
const UNTIL = String.raw`(?: (?:sampai(?: dengan)?|sampe|hingga|s/d|s\.d\.?|dan|to|until|till|through|and|-) | ?(?:\.\.|–) ?)`;

const is = (pattern: string, word = ''): boolean => new RegExp(`^(?:${pattern})$`).test(word);
const numberIn = (names: readonly string[], word?: string): number => names.findIndex((name) => is(name, word)) + 1;
const unitOf = (word?: string): Unit => (Object.keys(UNITS) as Unit[]).find((unit) => is(UNITS[unit], word)) ?? 'days';
const countOf = (word = ''): number => (/\d/.test(word) ? Number(word) : 1);
const endOfDay = (moment: Moment): Moment => moment.add({ days: 1 }).startOfDay();

/** The calendar's day, week, month or year that lies `back` of them before `moment`. A week begins on Monday. */
function whole(unit: Unit, moment: Moment, back = 0): Span {
  const within = moment.subtract({ [unit]: back });
  if (unit === 'minutes' || unit === 'hours') return [within, within.add({ [unit]: 1 })];
  const nth = { days: 1, weeks: within.dayOfWeek, months: within.day, years: within.dayOfYear }[unit];
  const from = within.subtract({ days: nth - 1 }).startOfDay();
  return [from, from.add({ [unit]: 1 }).startOfDay()];
}

function named(anchor: Moment, year: string | undefined, month: number, day?: string): Span | undefined {
  const date = Number(day ?? 1);
  if (month < 1 || date < 1) return undefined;
  const isAhead = month > anchor.month || (month === anchor.month && date > anchor.day);
  const moment = anchor.with({ year: year ? Number(year) : anchor.year - Number(isAhead), month, day: date, hour: 12 });
  return moment.month === month && moment.day === date ? whole(day ? 'days' : 'months', moment) : undefined;
}

function partOfDay(day: Moment, word?: string): Span {
  const [first, last] = Object.entries(PARTS).find(([names]) => is(names, word))?.[1] ?? [0, 24];
  return [day.startOfDay().add({ hours: first }), day.startOfDay().add({ hours: last })];
}

/** The first that matches is taken, so "minggu lalu" is last week and "hari Minggu lalu" last Sunday. */
const GRAMMAR: readonly (readonly [pattern: string, read: Reader])[] = [
  ['today|sekarang|now|tadi', (_, now) => whole('days', now)],
  [YESTERDAY, (_, now) => whole('days', now, 1)],
  ['kemarin lusa|(?:the )?day before yesterday', (_, now) => whole('days', now, 2)],
  ['semal[ae]m|tadi mal[ae]m|last night', (_, now) => partOfDay(now.subtract({ days: 1 }), 'night')],
  [`${YESTERDAY} ${PART}`, ([part], now) => partOfDay(now.subtract({ days: 1 }), part)],
  [`(?:tadi |this )?${PART}(?: ini| tadi)?`, ([part], now) => partOfDay(now, part)],
  [
    `(?:(?:the )?(?:last|past) |(?=.* (?:terakhir|belakangan|ini)$)|(?=\\d|se))${COUNT}${UNIT}(?: terakhir| belakangan)?(?: ini)?`,
    ([count, unit], now) => [now.subtract({ [unitOf(unit)]: countOf(count) }), endOfDay(now)],
  ],
  [
    `(?:the last|(?:the )?past|last(?= hour)) ${UNIT}`,
    ([unit], now) => [now.subtract({ [unitOf(unit)]: 1 }), endOfDay(now)],
  ],
  [`${UNIT} ini|this ${UNIT}`, (units, now) => whole(unitOf(units.join('')), now)],
  [`${UNIT} ${AGO}|(?:last|previous) ${UNIT}`, (units, now) => whole(unitOf(units.join('')), now, 1)],
  [`${COUNT}${UNIT} ${AGO}`, ([count, unit], now) => whole(unitOf(unit), now, countOf(count))],
  [
    `(last )?(?:hari )?(${WEEKDAYS.join('|')})( ${AGO})?`,
    ([last, name, ago], _, anchor) => {
      const back = (anchor.dayOfWeek - numberIn(WEEKDAYS, name) + 7) % 7;
      return whole('days', anchor, back || (last || ago ? 7 : 0));
    },
  ],
  [
    String.raw`(last )?(?:bulan )?${MONTH}(?: (\d{4})|( ${AGO}))?`,
    ([last, month, year, ago], _, anchor) =>
      named(last || ago ? anchor.subtract({ months: 1 }) : anchor, year, numberIn(MONTHS, month)),
  ],
  [
    String.raw`${DAY} ${MONTH}(?: (\d{4}))?`,
    ([day, month, year], _, anchor) => named(anchor, year, numberIn(MONTHS, month), day),
  ],
  [
    String.raw`${MONTH} ${DAY}(?:,? (\d{4}))?`,
    ([month, day, year], _, anchor) => named(anchor, year, numberIn(MONTHS, month), day),
  ],
  [
    String.raw`(\d{4})-(\d\d?)(?:-(\d\d?))?`,
    ([year, month, day], _, anchor) => named(anchor, year, Number(month), day),
  ],
  [
    String.raw`${DAY}(?:/|-(?=\d+-))(\d\d?)(?:[/-](\d{4}))?`,
    ([day, month, year], _, anchor) => named(anchor, year, Number(month), day),
  ],
  // A bare "2000" may well be a count.
  [String.raw`(?:tahun|year) (\d{4})`, ([year], now) => whole('years', now.with({ year: Number(year) }))],
];

function readSpan(words: string, now: Moment, anchor = now): Span | undefined {
  for (const [pattern, read] of GRAMMAR) {
    const match = new RegExp(`^(?:${pattern})$`).exec(words);
    if (match) return read(match.slice(1), now, anchor);
  }
  return undefined;
}

/** Both ends are within it. The start takes what it leaves out from the end, as in "1-15 November 2025". */
function readRange(words: string, now: Moment): Span | undefined {
  const days = new RegExp(String.raw`^${DAY}(?:-|${UNTIL})(\d{1,2}( [a-z]+(?: \d{4})?))$`).exec(words);
  const [first = '', last, more] = days
    ? [`${days[1]}${days[3]}`, days[2]]
    : words.split(new RegExp(String.raw`${UNTIL}|(?<=[a-z])-|(?<=-\d\d)/`));
  const end = last && more === undefined ? readSpan(last, now) : undefined;
  const start = end && readSpan(first, now, end[1].subtract({ seconds: 1 }));
  return start && end && [start[0], end[1]];
}

/** Undefined unless all of the text is understood. */
export async function readPeriod(text: string, timeZone: string, now: number): Promise<Period | undefined> {
  if (text.length > MAX_LENGTH) return undefined;
  const { Temporal } = await import('temporal-polyfill');
  const moment = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(timeZone);
  const [, since, before, words = ''] =
    /^(?:(sejak|semenjak|mulai(?: dari)?|dari|since|from) |(sebelum|before) |(?:pada|di|selama|dalam|antara|in|on|during|between) )?(.*?)[ .?!]*$/.exec(
      text.toLowerCase().replace(/\s+/g, ' ').trim(),
    ) ?? [];
  const single = readSpan(words, moment);
  const span = single ?? (before ? undefined : readRange(words, moment));
  if (!span) return undefined;
  const [from, to] = [span[0].epochMilliseconds, (single && since ? endOfDay(moment) : span[1]).epochMilliseconds];
  if (before) return { from: 0, to: from };
  return from < to ? { from, to } : undefined;
}
