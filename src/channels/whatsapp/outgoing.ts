import type { AnyMessageContent, MiscMessageGenerationOptions, WASocket } from '@whiskeysockets/baileys';
import type { ChatAddress, OutgoingContent, OutgoingMessage } from '../../chat/channel.ts';
import { readHandle } from './handle.ts';

/** Phones show other image formats, such as SVG, as a broken photo. */
const PHOTO_TYPES = ['image/jpeg', 'image/png'];
/** A phone shows only the first lines of a quote. */
const QUOTE_LENGTH = 300;
/** WhatsApp shows "typing" for about ten seconds. */
const TYPING_REFRESH_MS = 8000;

export function toContent(content: OutgoingContent): AnyMessageContent {
  // Without the null, Baileys would fetch any link in the text to build a preview.
  if ('text' in content) return { text: content.text, linkPreview: null };
  const { name, mime, bytes } = content.file;
  // Without a thumbnail given, Baileys would decode a member's image in the process that holds the login.
  if (PHOTO_TYPES.includes(mime)) return { image: bytes, mimetype: mime, jpegThumbnail: '' };
  return { document: bytes, mimetype: mime, fileName: name };
}

/** `groupTimer` is the group's disappearing-message timer. A private chat's is known only from the request. */
export function toOptions(
  { id, chat, request }: OutgoingMessage,
  groupTimer: number | undefined,
): MiscMessageGenerationOptions {
  const handle = readHandle(request?.handle);
  if (chat.kind === 'private') return { messageId: id, ephemeralExpiration: handle?.expiration };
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
