import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireGroupAdmin } from '../../../chat/actions/who.ts';
import type { Core } from '../../feature.ts';
import { groupPhrases } from '../phrases/group.ts';
import { groupOptionPhrases as phrases } from '../phrases/options.ts';
import type { GroupOptionStore, GroupOptions, QuietHours } from '../store.ts';

const MAX_WELCOME_LENGTH = 1000;
const MAX_CAP = 20;
const ON = /^(on|nyala|aktif)$/i;
const OFF = /^(off|mati|nonaktif)$/i;
const HOURS = /^([01]?\d|2[0-4])(?:[:.]([0-5]\d))?\s*(?:-|–|to|sampai)\s*([01]?\d|2[0-4])(?:[:.]([0-5]\d))?$/i;

/** A group's options. Only a typed command changes them, so that nobody's words can talk the model into it. */
export function createSetAction(
  { rules, roleOf }: Core,
  options: GroupOptionStore,
): Action<{ name: string; value: string }> {
  return {
    name: 'set',
    input: v.object({ name: v.string(), value: v.string() }),
    command: {
      names: ['set', 'atur'],
      audience: 'admins',
      about: phrases.about,
      usage: Object.values(phrases.usage),
      parse(rest) {
        const [name = ''] = rest.split(/\s/, 1);
        return { name: name.toLowerCase(), value: rest.slice(name.length).trim() };
      },
    },
    // Everyone may see what the bot does in their group.
    authorize: ({ name }, { turn: { actor } }) =>
      name || actor.chat.kind !== 'group' ? requireGroupAdmin(actor, roleOf) : undefined,
    run({ name, value }, { turn: { actor }, audit }) {
      if (name) {
        options.set(actor.chat, readChange(name, value));
        audit(name);
      }
      return phrases.current(options.of(actor.chat), rules.timeZoneOf(actor.chat));
    },
  };
}

function readChange(name: string, value: string): Partial<GroupOptions> {
  switch (name) {
    case 'everyone':
    case 'semua':
      if (/^admins?$/i.test(value)) return { everyone: 'admins' };
      if (/^(all|semua)$/i.test(value)) return { everyone: 'all' };
      throw new Refusal(phrases.writeAs(phrases.usage.everyone));
    case 'welcome':
    case 'sambutan':
      if (!value) throw new Refusal(phrases.writeAs(phrases.usage.welcome));
      if (value.length > MAX_WELCOME_LENGTH) throw new Refusal(groupPhrases.tooLong(MAX_WELCOME_LENGTH));
      return { welcome: !OFF.test(value), welcomeText: ON.test(value) || OFF.test(value) ? null : value };
    case 'join':
    case 'nimbrung':
      if (OFF.test(value)) return { join: 'off' };
      if (/^(react|reaksi)$/i.test(value)) return { join: 'react' };
      if (ON.test(value) || /^(chat|ngobrol)$/i.test(value)) return { join: 'chat' };
      throw new Refusal(phrases.writeAs(phrases.usage.join));
    case 'quiet':
    case 'tenang':
      return { quiet: OFF.test(value) ? null : readHours(value) };
    case 'cap':
    case 'batas':
      if (/^[1-9]\d?$/.test(value) && Number(value) <= MAX_CAP) return { cap: Number(value) };
      throw new Refusal(phrases.writeAs(phrases.usage.cap));
    default:
      throw new Refusal(phrases.unknown);
  }
}

function readHours(value: string): QuietHours {
  const [, fromHour = '0', fromMinute, untilHour = '0', untilMinute] = HOURS.exec(value) ?? [];
  const minutes = (hour: string, minute = '0'): number => (Number(hour) % 24) * 60 + Number(minute);
  const [from, until] = [minutes(fromHour, fromMinute), minutes(untilHour, untilMinute)];
  if (from === until) throw new Refusal(phrases.writeAs(phrases.usage.quiet));
  return { from, until };
}
