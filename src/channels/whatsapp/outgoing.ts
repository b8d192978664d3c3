import type {
  AnyMessageContent,
  GroupParticipant,
  MiscMessageGenerationOptions,
  WASocket,
} from '@whiskeysockets/baileys';
import { isAnimated, STICKER } from '../../base/webp.ts';
import type {
  ChatAddress,
  LinkPreview,
  OutgoingContent,
  OutgoingMention,
  OutgoingMessage,
  OutgoingReaction,
  Poll,
} from '../../chat/channel.ts';
import { respellMentions } from '../../chat/wording/mentions.ts';
import { readHandle } from './handle.ts';
import { digitsOf, personAddresses } from './identity.ts';

/** Phones show other image formats, such as SVG, as a broken photo. */
const PHOTO_TYPES = ['image/jpeg', 'image/png'];
/** A phone shows only the first lines of a quote. */
const QUOTE_LENGTH = 300;
/** WhatsApp shows "typing" for about ten seconds. */
const TYPING_REFRESH_MS = 8000;

interface MentioningText {
  readonly text: string;
  readonly mentions: string[];
}

/** A phone draws `@digits` as a name if the message also lists that address. Who has left the group stays plain text. */
export function withMentions(
  text: string,
  mentions: readonly OutgoingMention[],
  members: readonly GroupParticipant[],
): MentioningText {
  const listed = new Set<string>();
  const respelled = respellMentions(
    text,
    mentions.map(({ token }) => token),
    (token) => {
      const addresses = mentions.find((mention) => mention.token === token)?.addresses ?? [];
      const member = members.find(({ id, lid, phoneNumber }) =>
        personAddresses([id, lid, phoneNumber]).some((address) => addresses.includes(address)),
      );
      if (!member) return token;
      listed.add(member.id);
      return `@${digitsOf(member.id)}`;
    },
  );
  return { text: respelled, mentions: [...listed] };
}

/** Listed without being named, so that a large group gets a short message and nobody's number is shown. */
export function withEveryone(
  { text }: MentioningText,
  members: readonly GroupParticipant[],
  bot: readonly string[],
): MentioningText {
  return { text, mentions: members.map(({ id }) => id).filter((id) => !bot.includes(id)) };
}

/** To WhatsApp, a count of 0 means any number of options. */
export function toPoll({ question, options, multiple, secret }: Poll): AnyMessageContent {
  const messageSecret = Buffer.from(secret, 'base64');
  return { poll: { name: question, values: [...options], selectableCount: multiple ? 0 : 1, messageSecret } };
}

export function toReaction({ chat, request, emoji }: OutgoingReaction): AnyMessageContent {
  const participant = chat.kind === 'group' ? (readHandle(request.handle)?.author ?? null) : null;
  return { react: { text: emoji, key: { remoteJid: chat.address, id: request.id, fromMe: false, participant } } };
}

export function toContent(content: OutgoingContent | MentioningText, preview?: LinkPreview): AnyMessageContent {
  if ('text' in content && preview) {
    const { url, title, description } = preview;
    return { ...content, linkPreview: { 'canonical-url': url, 'matched-text': url, title, description } };
  }
  // Without the null, Baileys would fetch any link in the text to build a preview.
  if ('text' in content) return { ...content, linkPreview: null };
  const { name, mime, bytes, as } = content.file;
  if (as === 'sticker')
    return { sticker: bytes, width: STICKER.side, height: STICKER.side, isAnimated: isAnimated(bytes) };
  if (as === 'voice') return { audio: bytes, mimetype: 'audio/ogg; codecs=opus', ptt: true };
  // Without a thumbnail given, Baileys would decode a member's image in the process that holds the login.
  if (PHOTO_TYPES.includes(mime)) return { image: bytes, mimetype: mime, jpegThumbnail: '' };
  return { document: bytes, mimetype: mime, fileName: name };
}

/** `groupTimer` is the group's disappearing-message timer. A private chat's is known only from its messages. */
export function toOptions(
  { id, chat, request, isContinuation, latestHandle }: OutgoingMessage,
  groupTimer: number | undefined,
): MiscMessageGenerationOptions {
  if (chat.kind === 'private') return { messageId: id, ephemeralExpiration: readHandle(latestHandle)?.expiration };
  const handle = isContinuation ? undefined : readHandle(request?.handle);
  const quoted = request &&
    handle && {
      key: { remoteJid: chat.address, id: request.id, participant: handle.author },
      message: { conversation: [...request.text].slice(0, QUOTE_LENGTH).join('') },
    };
  return { messageId: id, ephemeralExpiration: groupTimer, quoted };
}

/** `socket` is asked anew each time, so that typing carries on after a reconnect. */
export function showTyping(socket: () => WASocket, chat: ChatAddress): () => void {
  const show = async (presence: 'composing' | 'paused'): Promise<void> => {
    try {
      await socket().sendPresenceUpdate(presence, chat.address);
    } catch {
      // Typing is a courtesy, and the connection reports its own faults.
    }
  };
  void show('composing');
  const timer = setInterval(show, TYPING_REFRESH_MS, 'composing').unref();
  return () => {
    clearInterval(timer);
    void show('paused');
  };
}
