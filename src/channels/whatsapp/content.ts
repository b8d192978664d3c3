import type { proto } from '@whiskeysockets/baileys';
import type { IncomingAttachment } from '../../chat/channel.ts';
import { mediaSource } from './download.ts';

const MOST_WRAPPERS = 8;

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
export function readContent(wrapped: proto.IMessage | null | undefined): Content | undefined {
  const message = unwrap(wrapped);
  if (!message) return undefined;
  for (const [field, kind] of MEDIA) {
    const media = message[field];
    if (!media) continue;
    if ('viewOnce' in media && media.viewOnce) return undefined;
    return {
      text: ('caption' in media && media.caption) || '',
      context: media.contextInfo,
      attachment: {
        kind,
        mime: media.mimetype || 'application/octet-stream',
        name: ('fileName' in media && media.fileName) || undefined,
        content: mediaSource(kind, media),
      },
    };
  }
  const extended = message.extendedTextMessage;
  const text = extended?.text || message.conversation;
  return text && !extended?.viewOnce ? { text, context: extended?.contextInfo } : undefined;
}

function unwrap(message: proto.IMessage | null | undefined, depth = 0): proto.IMessage | null | undefined {
  const wrapper = WRAPPERS.map((field) => message?.[field]).find(Boolean);
  if (!wrapper) return message;
  return depth < MOST_WRAPPERS ? unwrap(wrapper.message, depth + 1) : undefined;
}
