import { parseAccountNumber } from '../../base/config/phone.ts';
import { OperatorError } from '../../base/errors.ts';
import type { Language, Phrase } from '../../base/phrase.ts';
import type { PairingOffer } from '../../channels/whatsapp/pairing.ts';
import { formatPairingCode } from '../../channels/whatsapp/phrases.ts';
import type { Bot } from '../bot.ts';
import { confirmable } from './confirm.ts';
import { consolePhrases, consolePhrases as phrases } from './phrases/console.ts';
import type { Terminal } from './terminal.ts';

export async function pair(rest: string, bot: Bot): Promise<Phrase> {
  const whatsapp = requireWhatsApp(bot);
  const number = parseAccountNumber(rest);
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

export function showPairing(terminal: Terminal, language: Language, offer: PairingOffer): void {
  if (offer.kind === 'code') {
    terminal.block(consolePhrases.pairingCode(formatPairingCode(offer.code))[language]);
    return;
  }
  terminal.block(consolePhrases.pairingQr[language]);
  terminal.qr(offer.qr);
  // The QR is taller than a panel's console, so it pushes the lines above it out of sight.
  terminal.block(consolePhrases.qrTooLarge[language]);
}
