import { parsePhoneNumber } from '../../base/config/phone.ts';
import { OperatorError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { Bot } from '../bot.ts';
import { confirmable } from './confirm.ts';
import { showPairing } from './pairing.ts';
import { consolePhrases as phrases } from './phrases/console.ts';
import type { Terminal } from './terminal.ts';

export async function pair(rest: string, bot: Bot): Promise<Phrase> {
  const whatsapp = requireWhatsApp(bot);
  const number = parsePhoneNumber(rest);
  if (!number) throw new OperatorError(phrases.badNumber);
  await whatsapp.pair(number);
  return phrases.waitingForCode(number);
}

export function qr(bot: Bot, terminal: Terminal): Phrase | undefined {
  const whatsapp = requireWhatsApp(bot);
  const status = whatsapp.status();
  if (status.state === 'open') return phrases.alreadyLinked;
  if (status.qr) return void showPairing(terminal, bot.settings.BOT_LANGUAGE, { kind: 'qr', qr: status.qr });
  whatsapp.start();
  return phrases.waitingForQr;
}

export async function logout(rest: string, bot: Bot): Promise<Phrase> {
  const whatsapp = requireWhatsApp(bot);
  confirmable('logout', rest).require(phrases.logoutLoses);
  return phrases.loggedOut(await whatsapp.logout());
}

function requireWhatsApp({ whatsapp }: Bot): NonNullable<Bot['whatsapp']> {
  if (!whatsapp) throw new OperatorError(phrases.whatsappOff);
  return whatsapp;
}
