import { parsePhoneNumber } from '../../base/config/phone.ts';
import { personAddress } from '../../channels/whatsapp/identity.ts';

const CLOCK = /^\[([01]?\d|2[0-4])[.:]([0-5]\d)(?:[.:]\d\d)?\]\s*/;
/** A name may hold slashes and brackets itself. */
const SENDER = /^\[(.{0,300}?)\/([^/\]\n]{0,40})\/([^/\]\n]{0,120})\]: ?/s;
const NAME_ALONE = /^\[([^\]\n]{0,300})\]: ?/;

export interface Line {
  /** Of the day. */
  readonly minute: number | undefined;
  readonly name: string | undefined;
  /** The sender's address first. */
  readonly addresses: readonly string[];
  readonly text: string;
}

/** Takes `[HH.MM] [Name/number/id]: ` off a text (rule D4). */
export function readPrefix(whole: string): Line {
  const [clock = '', hours, minutes] = CLOCK.exec(whole) ?? [];
  const rest = whole.slice(clock.length);
  const [sender = '', name, number = '', id = ''] = SENDER.exec(rest) ?? (clock ? NAME_ALONE.exec(rest) : null) ?? [];
  if (!sender) return { minute: undefined, name: undefined, addresses: [], text: whole };

  const phone = parsePhoneNumber(number);
  const isBare = /^\d+$/.test(id);
  const own = personAddress(isBare && id !== phone ? `${id}@lid` : id);
  // Where WhatsApp hid the number, the LID's digits stand in its place.
  const byPhone = phone && !own?.startsWith(`${phone}@`) ? personAddress(`${phone}@c.us`) : personAddress(number);
  return {
    minute: clock ? (Number(hours) % 24) * 60 + Number(minutes) : undefined,
    name,
    addresses: [own, byPhone].filter((address) => address !== undefined),
    text: rest.slice(sender.length),
  };
}
