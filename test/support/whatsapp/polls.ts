// Polls and votes as phones make them, with Node's own primitives and none of the code that reads them.
import { createCipheriv, createHash, hkdfSync, randomBytes } from 'node:crypto';
import type { proto } from '@whiskeysockets/baileys';
import type { Quotable } from './compose.ts';

export const POLL_VERSIONS = [1, 2, 3, 4, 5] as const;

export function pollOf(name: string, options: string[], { version = 3, multiple = false } = {}): proto.IMessage {
  const poll = {
    name,
    options: options.map((optionName) => ({ optionName })),
    selectableOptionsCount: multiple ? 0 : 1,
  };
  const messageContextInfo = { messageSecret: randomBytes(32) };
  if (version === 4) return { messageContextInfo, pollCreationMessageV4: { message: { pollCreationMessageV3: poll } } };
  return { messageContextInfo, [`pollCreationMessage${version === 1 ? '' : `V${version}`}`]: poll };
}

export interface Casting {
  /** The two addresses, as the voter's phone spells them. */
  voter: string;
  creator?: string;
  /** By the phone's clock, in milliseconds. */
  at?: number;
}

/** No options withdraws the vote. */
export function voteOn(
  { id, author, message }: Quotable,
  options: string[],
  { voter, creator = author, at = Date.now() }: Casting,
): proto.IMessage {
  const secret = message.messageContextInfo?.messageSecret;
  if (!secret) throw new Error('That message has no secret to vote with.');
  const key = hkdfSync('sha256', secret, '', `${id}${creator}${voter}Poll Vote`, 32);
  const encIv = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', Buffer.from(key), encIv).setAAD(Buffer.from(`${id}\0${voter}`));
  // Protobuf field 1, repeated, with 32 bytes each.
  const fields = options.flatMap((option) => [Buffer.of(0x0a, 32), createHash('sha256').update(option).digest()]);
  const encPayload = Buffer.concat([cipher.update(Buffer.concat(fields)), cipher.final(), cipher.getAuthTag()]);
  return {
    pollUpdateMessage: {
      pollCreationMessageKey: { id, participant: creator },
      vote: { encPayload, encIv },
      senderTimestampMs: at,
    },
  };
}
