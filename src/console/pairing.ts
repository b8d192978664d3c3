import type { PairingOffer } from '../channels/whatsapp/pairing.ts';
import { consolePhrases } from '../i18n/console.ts';
import type { Language } from '../i18n/phrase.ts';
import { formatPairingCode } from '../i18n/whatsapp.ts';
import type { Terminal } from './terminal.ts';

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
