import { getContentType, type proto } from '@whiskeysockets/baileys';
import { type Addressing, addressOf, type Person } from './people.ts';

/** Both what `say` returns and what the bot sent can be quoted. */
export interface Quotable {
  id: string;
  author: string;
  message: proto.IMessage;
}

export interface Context {
  addressing: Addressing;
  mentions: Person[];
  quote?: Quotable;
  expiration?: number;
}

/** Builds a message as a phone would. Text that lacks a mentioned person's `@digits` gets them in front. */
export function compose(content: string | proto.IMessage, context: Context): proto.IMessage {
  const { addressing, mentions, quote, expiration } = context;
  const mentionedJid = mentions.map((person) => addressOf(person, addressing));
  const contextInfo: proto.IContextInfo = {
    ...(mentionedJid.length > 0 && { mentionedJid }),
    ...(quote && { stanzaId: quote.id, participant: quote.author, quotedMessage: quote.message }),
    ...(expiration && { expiration }),
  };
  if (Object.keys(contextInfo).length === 0) return typeof content === 'string' ? { conversation: content } : content;
  if (typeof content !== 'string') return withContext(content, contextInfo);
  const tags = mentionedJid.map((jid) => `@${jid.split('@')[0]}`).filter((tag) => !content.includes(tag));
  return { extendedTextMessage: { text: [...tags, content].join(' '), contextInfo } };
}

function withContext(message: proto.IMessage, contextInfo: proto.IContextInfo): proto.IMessage {
  const type = getContentType(message);
  if (!type) return message;
  if (type === 'conversation') {
    const { conversation: text, ...rest } = message;
    return { ...rest, extendedTextMessage: { text, contextInfo } };
  }
  const part = message[type] as { message?: proto.IMessage; contextInfo?: proto.IContextInfo };
  // A wrapper, such as view-once, has the real message inside.
  if (part.message) return { ...message, [type]: { ...part, message: withContext(part.message, contextInfo) } };
  return { ...message, [type]: { ...part, contextInfo: { ...contextInfo, ...part.contextInfo } } };
}
