import type { Phrase } from '../../base/phrase.ts';
import { whatsappPhrases } from './phrases.ts';

const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 60_000;
/** For when WhatsApp answers but turns us away, which a quick retry will not change. */
const PATIENCE = 5;
const PAIRING_ROUNDS = 3;

export const OUTDATED_VERSION = 405;

export interface Disconnect {
  readonly code: number | undefined;
  readonly linked: boolean;
  /** Connections in a row that failed before this one. */
  readonly failures: number;
  /** Sockets that offered a pairing which nobody completed, this one included. */
  readonly unusedOffers: number;
  /** From 0 to 1. */
  readonly jitter: number;
}

export type Reaction = { readonly retireLogin: boolean } & (
  | { readonly kind: 'reconnect'; readonly delayMs: number; readonly problem: Phrase | undefined }
  | { readonly kind: 'stop'; readonly problem: Phrase }
);

/** Only 401 and 411 end a login. Baileys calls 500 "bad session", but gives it to every error that it does not know. */
export function reactTo({ code, linked, failures, unusedOffers, jitter }: Disconnect): Reaction {
  const stop = (problem: Phrase, retireLogin = false): Reaction => ({ kind: 'stop', problem, retireLogin });
  const backOff = (factor: number, problem?: Phrase): Reaction => {
    const ceiling = factor * Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS);
    const delayMs = Math.round((ceiling * (1 + jitter)) / 2);
    problem ??= whatsappPhrases.reconnecting(code, Math.ceil(delayMs / 1000));
    return { kind: 'reconnect', delayMs, problem, retireLogin: false };
  };

  if (!linked && unusedOffers >= PAIRING_ROUNDS) return stop(whatsappPhrases.pairingExpired);
  if (linked) {
    if (code === 401) return { kind: 'reconnect', delayMs: 0, problem: whatsappPhrases.loggedOut, retireLogin: true };
    if (code === 402) return stop(whatsappPhrases.suspended);
    if (code === 403) return stop(whatsappPhrases.forbidden);
    if (code === 411) return stop(whatsappPhrases.mismatch, true);
    // Reconnecting would throw out the other copy, which would then do the same to us.
    if (code === 440) return stop(whatsappPhrases.replaced);
  }
  if (code === OUTDATED_VERSION) return backOff(PATIENCE, whatsappPhrases.outdated);
  if (code === 503) return backOff(PATIENCE);
  const routine = code === 515 || (code === 408 && !linked && unusedOffers > 0);
  if (routine && failures === 0) return { kind: 'reconnect', delayMs: 0, problem: undefined, retireLogin: false };
  return backOff(1);
}
