import { OperatorError } from '../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import type { Bot } from '../bot.ts';
import { LINK_MINUTES } from '../server/sessions.ts';
import { dashboardBase } from '../server/transport.ts';
import { consolePhrases as phrases } from './phrases/console.ts';

const ADDRESS = /^<?(https?:\/\/)?(localhost|[a-z\d-]+(?:\.[a-z\d-]+)+|\[[a-f\d:]+\])(:\d+)?(?:\/\S*?)?>?$/i;

/** `token [address]`. The token itself is never printed, since panels keep the console's history and share it with sub-users. */
export async function showSignInLink(rest: string, bot: Bot): Promise<Phrase> {
  const { PORT, PUBLIC_URL, serverIp } = bot.settings;
  const origin = rest ? parseOrigin(rest, PORT) : undefined;
  const { url, madeToken } = bot.signInLink();
  const { hostname, pathname, search } = new URL(url);
  const made = madeToken && phrases.tokenMade;
  // Many panels say only 0.0.0.0, and nobody's phone is the container's localhost.
  if (!origin && serverIp && hostname === 'localhost') return joinPhrases([made, phrases.needsAddress(PORT)]);
  const link = origin ? origin + pathname + search : url;
  return joinPhrases([
    made,
    phrases.signInLink(LINK_MINUTES),
    verbatim(link),
    isBotsTls(new URL(link), rest || PUBLIC_URL, PORT) && (await explainWarning(bot)),
    !origin && phrases.otherAddress(PORT),
  ]);
}

/** An address that the operator gave with `https://` and another port is a proxy's, with a certificate of its own. */
function isBotsTls({ protocol, port, host }: URL, given: string | undefined, botPort: number): boolean {
  const isProxy = Number(port || 443) !== botPort && given?.toLowerCase().includes(`https://${host}`);
  return protocol === 'https:' && !isProxy;
}

async function explainWarning({ parts }: Bot): Promise<Phrase | false> {
  const { certificate, isOperators } = await parts.certificates.current();
  return !isOperators && phrases.certificateWarning(certificate.fingerprint256.replaceAll(':', '').toLowerCase());
}

/** A bare host gets the bot's port. With `https://` it may be a proxy's, and stays as typed. */
function parseOrigin(typed: string, botPort: number): string {
  const [, scheme, host, port = scheme ? '' : `:${botPort}`] = ADDRESS.exec(typed) ?? [];
  const url = host && URL.parse(`${scheme ?? 'http://'}${host}${port}`);
  if (!url) throw new OperatorError(phrases.badAddress(botPort));
  return dashboardBase(url.origin, botPort);
}
