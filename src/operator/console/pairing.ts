import type { Language } from '../../base/phrase.ts';
import type { PairingOffer } from '../../channels/whatsapp/pairing.ts';
import { formatPairingCode } from '../../channels/whatsapp/phrases.ts';
import { consolePhrases } from './phrases/console.ts';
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
