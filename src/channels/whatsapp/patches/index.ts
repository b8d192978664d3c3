// Every change to how Baileys behaves is in this folder. Each has a test in test/channels/whatsapp/patches/ that shows
// the fault on plain Baileys, so that an upgrade which mends one makes that test fail: then delete the patch.
// Those that are not applied here wrap one call: acks, hand-over, pairing, sender-keys and `sendWithToken`.

import type { WASocket } from '@whiskeysockets/baileys';
import { pullWholeBacklog } from './backlog.ts';
import { decodeSalts, keepAttachedTokens, keepSalt } from './contact-tokens.ts';
import { keepOriginals } from './originals.ts';
import { silenceLibsignal } from './quiet.ts';
import { endOnRefusedUpgrade } from './refused-upgrade.ts';
import { speedUpSignatures } from './signatures.ts';
import { acknowledgeStatuses } from './statuses.ts';
import { reportEveryViewOnce } from './view-once.ts';

// These wrap what the whole process shares, so they run once, however often a restore builds the channel anew.
silenceLibsignal();
speedUpSignatures();
decodeSalts();

/** For each new socket, before its first event. */
export function patchSocket(socket: WASocket): void {
  endOnRefusedUpgrade(socket);
  acknowledgeStatuses(socket);
  pullWholeBacklog(socket);
  keepOriginals(socket);
  reportEveryViewOnce(socket);
  keepAttachedTokens(socket);
  keepSalt(socket);
}
