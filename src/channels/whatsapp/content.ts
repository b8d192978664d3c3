import type { proto, WAMessageKey } from '@whiskeysockets/baileys';
import type { IncomingAttachment, IncomingMessage } from '../../chat/channel.ts';
import { mediaSource } from './download.ts';

const MOST_WRAPPERS = 8;
const SECRET_BYTES = 32;

/**
 * Envelopes around an ordinary message. Those of view-once messages, edits and statuses are left out on purpose,
 * so what they hold is never read. Baileys' `normalizeMessageContent` opens them, and misses several of these.
 */
const WRAPPERS = [
  'ephemeralMessage',
  'documentWithCaptionMessage',
  'associatedChildMessage',
  'groupMentionedMessage',
  'lottieStickerMessage',
  'botInvokeMessage',
  'botTaskMessage',
  'botForwardedMessage',
  'questionMessage',
  'questionReplyMessage',
] as const;

const VIEW_ONCE = ['viewOnceMessage', 'viewOnceMessageV2', 'viewOnceMessageV2Extension'] as const;

const INVISIBLE: ReadonlySet<string> = new Set<keyof proto.IMessage>([
  'messageContextInfo',
  'senderKeyDistributionMessage',
  'fastRatchetKeySenderKeyDistributionMessage',
  'protocolMessage',
  'secretEncryptedMessage',
  'reactionMessage',
  'encReactionMessage',
  'pollUpdateMessage',
  'encEventResponseMessage',
  'keepInChatMessage',
  'pinInChatMessage',
  'albumMessage',
]);

const MEDIA = [
  ['imageMessage', 'image'],
  ['videoMessage', 'video'],
  ['ptvMessage', 'video'],
  ['audioMessage', 'audio'],
  ['stickerMessage', 'sticker'],
  ['documentMessage', 'document'],
] as const;

export interface Content {
  readonly text: string;
  readonly attachment?: IncomingAttachment;
  readonly context?: proto.IContextInfo | null | undefined;
}

/** The text and file of a message. Undefined when it has neither, or is meant to be seen only once. */
export function readContent(wrapped: proto.IMessage | null | undefined, key?: WAMessageKey): Content | undefined {
  const message = unwrap(wrapped);
  if (!message || isViewOnce(message)) return undefined;
  for (const [field, kind] of MEDIA) {
    const media = message[field];
    if (!media) continue;
    return {
      text: ('caption' in media && media.caption) || '',
      context: media.contextInfo,
      attachment: {
        kind,
        mime: media.mimetype || 'application/octet-stream',
        name: ('fileName' in media && media.fileName) || undefined,
        content: mediaSource(kind, media, key),
      },
    };
  }
  const extended = message.extendedTextMessage;
  const text = extended?.text || message.conversation;
  return text ? { text, context: extended?.contextInfo } : undefined;
}

export function isViewOnce(wrapped: proto.IMessage | null | undefined): boolean {
  const message = unwrap(wrapped) ?? {};
  const parts = [message.extendedTextMessage, ...MEDIA.map(([field]) => message[field])];
  return VIEW_ONCE.some((field) => message[field]) || parts.some((part) => part && 'viewOnce' in part && part.viewOnce);
}

/** Whether it is something that a person would call a message, unlike a reaction, a vote or key traffic. */
export function isVisible(wrapped: proto.IMessage | null | undefined): boolean {
  return Object.entries(unwrap(wrapped) ?? {}).some(([field, value]) => value && !INVISIBLE.has(field));
}

/** The secret that seals a message's edits, and the album that it is part of. Either may be in any envelope. */
export function readEnvelope(wrapped: proto.IMessage | null | undefined): Pick<IncomingMessage, 'editKey' | 'album'> {
  const infos = layers(wrapped).map((layer) => layer.messageContextInfo);
  const secret = infos.find((info) => info?.messageSecret?.length === SECRET_BYTES)?.messageSecret;
  const link = infos.find((info) => info?.messageAssociation)?.messageAssociation;
  return {
    editKey: secret ? Buffer.from(secret).toString('base64') : undefined,
    album: link?.parentMessageKey?.id || undefined,
  };
}

export function unwrap(message: proto.IMessage | null | undefined): proto.IMessage | undefined {
  return layers(message).at(-1);
}

function layers(message: proto.IMessage | null | undefined, depth = 0): proto.IMessage[] {
  if (!message || depth > MOST_WRAPPERS) return [];
  const wrapper = WRAPPERS.map((field) => message[field]).find(Boolean);
  return [message, ...layers(wrapper?.message, depth + 1)];
}
