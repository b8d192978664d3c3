import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import {
  aesEncryptGCM,
  type BinaryNode,
  getBinaryNodeChildren,
  hkdf,
  normalizeMessageContent,
  proto,
  sha256,
} from '@whiskeysockets/baileys';
import { decryptMedia, encryptMedia } from './media-crypto.ts';
import { newId, node, notification, required } from './stanzas.ts';

const MIME_TYPES = {
  image: 'image/jpeg',
  document: 'application/octet-stream',
  audio: 'audio/ogg; codecs=opus',
  video: 'video/mp4',
  sticker: 'image/webp',
};

type Kind = keyof typeof MIME_TYPES;

/** `cut` and `stall` strike halfway. A re-upload mends `expired` (404) and `forbidden` (403); `404` stays. */
export type MediaFault = 'cut' | 'stall' | 'corrupt' | '404' | 'expired' | 'forbidden';

/** Anything but `fault` is laid over the message's own fields. */
export type MediaOptions = { fault?: MediaFault } & proto.Message.IImageMessage &
  proto.Message.IDocumentMessage &
  proto.Message.IAudioMessage;

/** The media host, for both directions. */
export class Media {
  /** The path of every download request. */
  readonly downloads: string[] = [];
  /** The message id of every re-upload request. */
  readonly reuploads: string[] = [];
  readonly host: string;
  readonly #blobs = new Map<string, { blob: Buffer; fault?: MediaFault }>();

  constructor(host: string) {
    this.host = host;
  }

  image(bytes: Buffer, options?: MediaOptions): Promise<proto.IMessage> {
    return this.put('image', bytes, options);
  }

  document(bytes: Buffer, options?: MediaOptions): Promise<proto.IMessage> {
    return this.put('document', bytes, { fileName: 'file', ...options });
  }

  /** Stores `bytes` encrypted, and returns the message to `say`. */
  async put(kind: Kind, bytes: Buffer, { fault, ...fields }: MediaOptions = {}): Promise<proto.IMessage> {
    const mediaKey = randomBytes(32);
    const blob = await encryptMedia(bytes, mediaKey, kind);
    const directPath = this.#store(blob, fault);
    const hashes = { fileSha256: sha256(bytes), fileEncSha256: sha256(blob) };
    const file = { url: this.#urlOf(directPath), directPath, mediaKey, fileLength: bytes.length, ...hashes };
    return { [`${kind}Message`]: { ...file, mimetype: MIME_TYPES[kind], ...fields } };
  }

  /** The decrypted file of a message that the bot sent. */
  read(message: proto.IMessage): Promise<Buffer> {
    const { kind, path, mediaKey } = fileOf(message);
    return decryptMedia(required(this.#blobs.get(path), `upload at ${path}`).blob, mediaKey, kind);
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method === 'POST') {
      // An upload that breaks off is the bot being killed, not a fault of the server's.
      const blob = await buffer(request).catch(() => undefined);
      const path = blob && this.#store(blob);
      response.end(path && JSON.stringify({ url: this.#urlOf(path), direct_path: path }));
      return;
    }
    const path = request.url ?? '';
    this.downloads.push(path);
    const { blob, fault } = this.#blobs.get(path) ?? {};
    if (!blob || fault === '404' || fault === 'expired' || fault === 'forbidden') {
      response.writeHead(fault === 'forbidden' ? 403 : 404).end();
      return;
    }
    response.writeHead(200, { 'content-length': blob.length });
    const half = blob.subarray(0, blob.length >> 1);
    if (fault === 'cut') response.write(half, () => response.destroy());
    else if (fault === 'stall') response.write(half);
    else response.end(fault === 'corrupt' ? blob.map((byte, index) => (index === 0 ? ~byte : byte)) : blob);
  }

  /** What the sender's phone answers when the bot asks it to upload the file of `message` again. */
  answerReupload(request: BinaryNode, message: proto.IMessage): BinaryNode {
    const id = required(request.attrs.id, 'message id');
    const { path, mediaKey } = fileOf(message);
    const stored = this.#blobs.get(path);
    const answer = (result: BinaryNode): BinaryNode =>
      notification('mediaretry', [result, ...getBinaryNodeChildren(request, 'rmr')], { id });
    this.reuploads.push(id);
    if (!stored || stored.fault === '404') return answer(node('error', { code: 2 }));

    const plain = proto.MediaRetryNotification.encode({
      stanzaId: id,
      directPath: this.#store(stored.blob),
      result: proto.MediaRetryNotification.ResultType.SUCCESS,
    }).finish();
    const iv = randomBytes(12);
    const key = hkdf(mediaKey, 32, { info: 'WhatsApp Media Retry Notification' });
    const sealed = aesEncryptGCM(plain, key, iv, Buffer.from(id));
    return answer(node('encrypt', {}, [node('enc_p', {}, sealed), node('enc_iv', {}, iv)]));
  }

  #store(blob: Buffer, fault?: MediaFault): string {
    const path = `/v/t62.7118-24/${newId()}.enc?ccb=11-4&oh=${newId()}`;
    this.#blobs.set(path, { blob, fault });
    return path;
  }

  #urlOf(path: string): string {
    return `https://${this.host}${path}`;
  }
}

function fileOf(message: proto.IMessage): { kind: Kind; path: string; mediaKey: Uint8Array } {
  const content = normalizeMessageContent(message);
  for (const kind of Object.keys(MIME_TYPES) as Kind[]) {
    const file = content?.[`${kind}Message`];
    if (file?.directPath && file.mediaKey) return { kind, path: file.directPath, mediaKey: file.mediaKey };
  }
  throw new Error('This message holds no media.');
}
