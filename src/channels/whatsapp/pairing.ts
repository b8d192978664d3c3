import type { WASocket } from '@whiskeysockets/baileys';
import type { Phrase } from '../../base/phrase.ts';
import { renewSecretOnRequest, requestCode, withCurrentSecret } from './patches/pairing.ts';
import { whatsappPhrases } from './phrases.ts';

export type PairingOffer =
  { readonly kind: 'qr'; readonly qr: string } | { readonly kind: 'code'; readonly code: string };

export interface PairingEvents {
  /** The QR that is valid now. It can be scanned even when a code was asked for. */
  qr(qr: string): void;
  offer(offer: PairingOffer): void;
  /** WhatsApp has not accepted the code, so none is offered. */
  noCode(problem: Phrase): void;
  /** The account can only be linked with its passkey, which Baileys cannot present. */
  passkeyNeeded(): void;
}

/** Offers an unlinked socket's QR codes or, given a number, one pairing code. */
export function offerPairing(socket: WASocket, phone: string | undefined, events: PairingEvents): void {
  const { creds } = socket.authState;
  let latest: string | undefined;

  const show = (original: string): void => {
    const qr = withCurrentSecret(socket, original);
    events.qr(qr);
    if (!phone) events.offer({ kind: 'qr', qr });
  };

  socket.ev.on('connection.update', ({ qr }) => {
    if (!qr || creds.account) return;
    const isFirst = latest === undefined;
    latest = qr;
    show(qr);
    // The first QR is the sign that WhatsApp is ready to be asked for a code.
    if (phone && isFirst) {
      requestCode(socket, phone).then(
        (answer) => {
          if (creds.account) return;
          if (answer.kind === 'refused') events.noCode(whatsappPhrases.codeRefused(answer.reason));
          else if (!socket.ws.isOpen) return;
          else if (answer.kind === 'unanswered') events.noCode(whatsappPhrases.codeUnanswered);
          else events.offer({ kind: 'code', code: answer.code });
        },
        (error: Error) => socket.end(error),
      );
    }
  });

  socket.ws.on('CB:notification,type:passkey_prologue_request', () => {
    if (!creds.account) events.passkeyNeeded();
  });

  if (!phone) renewSecretOnRequest(socket, () => latest && show(latest));
}
