import { randomBytes } from 'node:crypto';
import type { WASocket } from '@whiskeysockets/baileys';

export type PairingOffer =
  { readonly kind: 'qr'; readonly qr: string } | { readonly kind: 'code'; readonly code: string };

/** Of the QR's comma-separated fields. */
const SECRET_FIELD = 3;

export interface PairingEvents {
  /** The QR that is valid now. It can be scanned even when a code was asked for. */
  qr(qr: string): void;
  offer(offer: PairingOffer): void;
  /** The account can only be linked with its passkey, which Baileys cannot present. */
  passkeyNeeded(): void;
}

/** Offers an unlinked socket's QR codes or, given a number, one pairing code. */
export function offerPairing(socket: WASocket, phone: string | undefined, events: PairingEvents): void {
  const { creds } = socket.authState;
  let latest: string | undefined;

  const show = (original: string): void => {
    // Baileys keeps building QR codes from the secret that it started with.
    const qr = original.split(',').with(SECRET_FIELD, creds.advSecretKey).join(',');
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
      socket.requestPairingCode(phone).then(
        (code) => events.offer({ kind: 'code', code }),
        (error: Error) => socket.end(error),
      );
    }
  });

  socket.ws.on('CB:notification,type:passkey_prologue_request', () => {
    if (!creds.account) events.passkeyNeeded();
  });

  // WhatsApp can ask for a new secret in the middle of QR pairing, which Baileys does not handle.
  socket.ws.on('CB:notification,type:companion_reg_refresh', () => {
    if (phone || creds.account) return;
    socket.ev.emit('creds.update', { advSecretKey: randomBytes(32).toString('base64') });
    if (latest) show(latest);
  });
}
