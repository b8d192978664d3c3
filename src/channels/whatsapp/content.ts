import type { proto, WAMessageKey } from '@whiskeysockets/baileys';
import type { IncomingAttachment, IncomingMessage, Poll } from '../../chat/channel.ts';
import { chatPhrases } from '../../chat/phrases/chat.ts';
import { readCard } from './cards.ts';
import { mediaSource } from './download.ts';
import { readPoll } from './polls.ts';

const MOST_WRAPPERS = 8;
const SECRET_BYTES = 32;

/**
 * Envelopes around an ordinary message. Those of view-once messages, edits and statuses are left out on purpose,
 * so what they hold is never taken for one. Baileys' `normalizeMessageContent` opens them, and misses several of these.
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
  'pollCreationMessageV4',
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

/** No marker is made of these: an empty text or envelope, a status, a call, or a part of another message. */
const UNDESCRIBED: ReadonlySet<string> = new Set<keyof proto.IMessage>([
  ...WRAPPERS,
  'conversation',
  'extendedTextMessage',
  'editedMessage',
  'deviceSentMessage',
  'call',
  'chat',
  'callLogMesssage',
  'stickerSyncRmrMessage',
  'messageHistoryBundle',
  'messageHistoryNotice',
  'limitSharingMessage',
  'eventCoverImage',
  'pollCreationOptionImageMessage',
  'groupStatusMessage',
  'groupStatusMessageV2',
  'groupStatusMentionMessage',
  'statusMentionMessage',
  'statusNotificationMessage',
  'statusStickerInteractionMessage',
  'statusAddYours',
]);

const MEDIA = [
  ['imageMessage', 'image'],
  ['videoMessage', 'video'],
  ['ptvMessage', 'video'],
  ['audioMessage', 'audio'],
  ['stickerMessage', 'sticker'],
  ['documentMessage', 'document'],
] as const;

/** What the types of message have in common, as far as they have it. */
type Part = Pick<proto.Message.IImageMessage, 'caption' | 'contextInfo'> & { comment?: string | null };

export interface Content extends Pick<IncomingMessage, 'card' | 'isViewOnce'> {
  readonly text: string;
  readonly attachment?: IncomingAttachment;
  readonly poll?: Poll;
  readonly context?: proto.IContextInfo | null | undefined;
}

/** The text of a message, and its file or card. Undefined when it shows nothing. */
export function readContent(wrapped: proto.IMessage | null | undefined, key?: WAMessageKey): Content | undefined {
  const message = unwrap(wrapped);
  if (!message) return undefined;
  if (isViewOnce(message)) return readViewOnce(message);
  const asked = readPoll(message, readEnvelope(wrapped).editKey);
  if (asked) return { ...asked, text: chatPhrases.pollAsText(asked.poll).en };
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
  if (text) return { text, context: extended?.contextInfo };
  const field = visibleFields(message).find((name) => !UNDESCRIBED.has(name));
  if (!field) return undefined;
  const { caption, comment, contextInfo } = message[field] as Part;
  return { text: caption || comment || '', context: contextInfo, card: readCard(message, field) };
}

/** Only what tells whom it is for. Its file is left alone. */
function readViewOnce(message: proto.IMessage): Content {
  const inner = unwrap(VIEW_ONCE.map((field) => message[field]?.message).find(Boolean)) ?? message;
  const part = visibleFields(inner).map((field) => inner[field] as Part)[0];
  return { text: part?.caption || '', context: part?.contextInfo, isViewOnce: true };
}

function isViewOnce(wrapped: proto.IMessage | null | undefined): boolean {
  const message = unwrap(wrapped) ?? {};
  const parts = [message.extendedTextMessage, ...MEDIA.map(([field]) => message[field])];
  return VIEW_ONCE.some((field) => message[field]) || parts.some((part) => part && 'viewOnce' in part && part.viewOnce);
}

/** Whether it is something that a person would call a message, unlike a reaction, a vote or key traffic. */
export function isVisible(wrapped: proto.IMessage | null | undefined): boolean {
  return visibleFields(unwrap(wrapped) ?? {}).length > 0;
}

function visibleFields(message: proto.IMessage): (keyof proto.IMessage)[] {
  return (Object.keys(message) as (keyof proto.IMessage)[]).filter((field) => message[field] && !INVISIBLE.has(field));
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
  // Businesses and bots send their buttons in a view-once envelope, and phones show them for good.
  const { interactiveMessage, buttonsMessage, listMessage } = message.viewOnceMessage?.message ?? {};
  if (interactiveMessage || buttonsMessage || listMessage)
    return [message, { interactiveMessage, buttonsMessage, listMessage }];
  const wrapper = WRAPPERS.map((field) => message[field]).find(Boolean);
  return [message, ...layers(wrapper?.message, depth + 1)];
}
