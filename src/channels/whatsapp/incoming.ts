import { isJidGroup, toNumber, type WAMessage } from '@whiskeysockets/baileys';
import type { IncomingMessage, UnreadReason } from '../../chat/channel.ts';
import { type Content, readContent } from './content.ts';
import { writeHandle } from './handle.ts';
import { type AddressBook, digitsOf, identify, personAddress, personAddresses } from './identity.ts';

/** As many as a group has members. */
const MOST_MENTIONS = 1024;

export interface Surroundings {
  /** The bot's LID and phone address. */
  readonly bot: readonly string[];
  readonly addressBook: AddressBook;
  groupName(address: string): string | undefined;
}

export type Translation =
  | { readonly kind: 'message'; readonly message: IncomingMessage }
  | { readonly kind: 'ignored'; readonly reason: UnreadReason };

export function translate(raw: WAMessage, around: Surroundings): Translation {
  const { id, fromMe, remoteJid, remoteJidAlt, participant, participantAlt, isViewOnce } = raw.key;
  const group = remoteJid && isJidGroup(remoteJid) ? remoteJid : undefined;
  const author = group ? participant : remoteJid;
  const sender = identify(author, group ? participantAlt : remoteJidAlt, around.addressBook);
  const [address] = sender?.addresses ?? [];
  if (!id || !author || !sender || !address) return { kind: 'ignored', reason: 'not-a-chat' };
  if (fromMe || sender.addresses.some((own) => around.bot.includes(own))) {
    return { kind: 'ignored', reason: 'own-message' };
  }
  // A message that could not be decrypted has no content yet. It may come again under the same id.
  const content = isViewOnce ? undefined : readContent(raw.message);
  if (!content) return { kind: 'ignored', reason: 'nothing-to-read' };

  const message: IncomingMessage = {
    id,
    chat: group ? { kind: 'group', address: group, name: around.groupName(group) } : { kind: 'private', address },
    sender: { ...sender, name: raw.pushName || undefined },
    sentAt: toNumber(raw.messageTimestamp) * 1000 || Date.now(),
    ...readMentions(content, around),
    quote: readQuote(content, around),
    attachment: content.attachment,
    handle: writeHandle({ author, expiration: content.context?.expiration || undefined }),
  };
  return { kind: 'message', message };
}

function readMentions(
  { text, context }: Content,
  { bot, addressBook }: Surroundings,
): Pick<IncomingMessage, 'text' | 'mentionsBot' | 'mentions'> {
  const mentioned = new Set(personAddresses(context?.mentionedJid?.slice(0, MOST_MENTIONS) ?? []));
  const mentionsBot = bot.some((address) => mentioned.has(address));
  const tokenOf = (address: string): string => `@${digitsOf(address)}`;

  // Only people whom the text names count: a sender can list anyone without it showing.
  const unclaimed = new Set(text.match(/@\d+/g));
  const mentions = [...mentioned].flatMap((address) => {
    const identity = bot.includes(address) ? undefined : identify(address, undefined, addressBook);
    const token = identity?.addresses.map(tokenOf).find((spelling) => unclaimed.delete(spelling));
    return identity && token ? [{ token, identity }] : [];
  });

  if (!mentionsBot) return { text, mentionsBot, mentions };
  const botTokens = bot.map(tokenOf);
  const rest = text.replace(/(@\d+) ?/g, (whole, token: string) => (botTokens.includes(token) ? '' : whole));
  return { text: rest.trim(), mentionsBot, mentions };
}

function readQuote({ context }: Content, { bot }: Surroundings): IncomingMessage['quote'] {
  if (!context?.stanzaId) return undefined;
  const quoted = readContent(context.quotedMessage);
  const author = personAddress(context.participant);
  return {
    id: context.stanzaId,
    fromBot: author !== undefined && bot.includes(author),
    text: quoted?.text ?? '',
    attachment: quoted?.attachment,
  };
}
