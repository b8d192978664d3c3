import { reportUsage } from '../../ai/usage-report.ts';
import { OperatorError } from '../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import type { Bot } from '../bot.ts';
import { usagePhrases as phrases } from './phrases/listings.ts';

const USUAL_DAYS = 7;
const MAX_DAYS = 90;
const GROUPS_SHOWN = 10;
const BAR_WIDTH = 16;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

/** `usage [days]`: tokens by day, then by group. */
export function usage(rest: string, { parts, settings }: Bot): Phrase {
  const length = rest ? Number(rest) : USUAL_DAYS;
  if (!/^\d*$/.test(rest) || length < 1 || length > MAX_DAYS) throw new OperatorError(phrases.badDays(MAX_DAYS));
  const { days, groups, privateChats } = reportUsage(parts, length);
  const spenders = [
    ...groups.slice(0, GROUPS_SHOWN).map(({ name, tokens }) => ({ name: verbatim(name), tokens })),
    { name: phrases.otherGroups, tokens: groups.slice(GROUPS_SHOWN).flatMap(({ tokens }) => tokens) },
    { name: phrases.privateChats, tokens: privateChats },
  ];
  const daily = privateChats.map((own, day) => own + sum(groups.map(({ tokens }) => tokens[day] ?? 0)));
  const most = Math.max(...daily);
  if (most === 0) return phrases.none(length);
  return joinPhrases([
    phrases.heading(length, sum(daily)),
    ...daily.map((tokens, day) => phrases.line(tokens, verbatim(`${days[day]} ${bar(tokens / most)}`.trimEnd()))),
    phrases.byGroup,
    ...spenders.map(({ name, tokens }) => sum(tokens) > 0 && phrases.line(sum(tokens), name)),
    settings.TOTAL_DAILY_TOKENS > 0 && phrases.limit(settings.TOTAL_DAILY_TOKENS),
  ]);
}

function bar(share: number): string {
  return '█'.repeat(Math.ceil(share * BAR_WIDTH));
}
