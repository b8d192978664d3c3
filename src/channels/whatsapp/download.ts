import { createHmac, timingSafeEqual } from 'node:crypto';
import {
  aesDecryptWithIV,
  DEF_MEDIA_HOST,
  DEFAULT_ORIGIN,
  getMediaKeys,
  promiseTimeout,
  type proto,
  toNumber,
  type WAMessageKey,
  type WASocket,
} from '@whiskeysockets/baileys';
import { Refusal } from '../../base/errors.ts';
import type { AttachmentKind } from '../../chat/channel.ts';
import { downloadPhrases } from './phrases.ts';

// Baileys' downloader is not used: it has no size limit or timeout, lets the sender choose the host, checks no MAC,
// and raises an uncaught exception when the connection is cut.

const TIMEOUT_MS = 60_000;
const MAC_BYTES = 10;
const MOST_PADDING_BYTES = 16;

/** Stored as JSON, so fields may only be added. Every value comes from the sender. */
interface Source {
  readonly kind: AttachmentKind;
  readonly path: string;
  readonly key: string;
  readonly size: number;
  readonly message?: WAMessageKey | undefined;
}

export function mediaSource(
  kind: AttachmentKind,
  media: Pick<proto.Message.IImageMessage, 'directPath' | 'mediaKey' | 'fileLength'>,
  message?: WAMessageKey,
): string {
  const key = Buffer.from(media.mediaKey ?? []).toString('base64');
  return JSON.stringify({
    kind,
    path: media.directPath ?? '',
    key,
    size: toNumber(media.fileLength),
    message,
  } satisfies Source);
}

export interface DownloadOptions {
  readonly maxBytes: number;
  /** Replaces WhatsApp's media host. */
  readonly baseUrl: string | undefined;
  readonly timeoutMs?: number;
  /** Has an expired file uploaded again, and gives its new path. */
  reupload?(message: WAMessageKey, mediaKey: Buffer): Promise<string>;
}

/** Every failure is a `Refusal`. */
export async function downloadMedia(source: string, options: DownloadOptions): Promise<Buffer> {
  const { maxBytes, baseUrl = `https://${DEF_MEDIA_HOST}`, timeoutMs = TIMEOUT_MS } = options;
  const { kind, path, key, size, message }: Source = JSON.parse(source);
  if (size > maxBytes) throw new Refusal(downloadPhrases.tooLarge(maxBytes));
  if (!key) throw new Refusal(downloadPhrases.gone);
  const fetchFrom = (directPath: string): Promise<Buffer | undefined> => {
    const url = URL.parse(baseUrl + directPath);
    if (!url?.href.startsWith(`${baseUrl}/`)) throw new Refusal(downloadPhrases.gone);
    return fetchSealed(url, maxBytes, timeoutMs);
  };
  const fetchAnew = async (): Promise<Buffer | undefined> => {
    const newPath = message && (await options.reupload?.(message, Buffer.from(key, 'base64')).catch(() => undefined));
    return newPath ? fetchFrom(newPath) : undefined;
  };
  try {
    const sealed = (await fetchFrom(path)) ?? (await fetchAnew());
    if (!sealed) throw new Refusal(downloadPhrases.gone);
    const file = await decrypt(sealed, key, kind);
    if (file.length > maxBytes) throw new Refusal(downloadPhrases.tooLarge(maxBytes));
    return file;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(downloadPhrases.failed, { cause: error });
  }
}

/** Undefined when the file has expired. */
async function fetchSealed(url: URL, maxBytes: number, timeoutMs: number): Promise<Buffer | undefined> {
  const signal = AbortSignal.timeout(timeoutMs);
  const { ok, status, body } = await fetch(url, { signal, redirect: 'error', headers: { origin: DEFAULT_ORIGIN } });
  if (!ok || !body) {
    await body?.cancel();
    if (status === 404 || status === 410) return undefined;
    throw status === 403 ? new Refusal(downloadPhrases.gone) : new Error(`HTTP ${status}`);
  }
  const chunks: Uint8Array[] = [];
  let received = 0;
  for await (const chunk of body) {
    received += chunk.length;
    if (received > maxBytes + MOST_PADDING_BYTES + MAC_BYTES) throw new Refusal(downloadPhrases.tooLarge(maxBytes));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** AES-256-CBC, followed by the start of an HMAC-SHA256 over the IV and the ciphertext. */
async function decrypt(sealed: Buffer, key: string, kind: AttachmentKind): Promise<Buffer> {
  const { iv, cipherKey, macKey } = await getMediaKeys(key, kind);
  const ciphertext = sealed.subarray(0, -MAC_BYTES);
  const mac = macKey && createHmac('sha256', macKey).update(iv).update(ciphertext).digest().subarray(0, MAC_BYTES);
  if (!mac || !timingSafeEqual(mac, sealed.subarray(-MAC_BYTES))) throw new Error('The MAC does not match');
  return aesDecryptWithIV(ciphertext, cipherKey, iv);
}

const REUPLOAD_TIMEOUT_MS = 20_000;

/** Asks for an expired file to be uploaded again, and gives its new path. Baileys alone would wait for ever. */
export async function requestReupload(socket: WASocket, key: WAMessageKey, mediaKey: Buffer): Promise<string> {
  // Baileys reads only the media key, whatever the kind of file, and writes the new path beside it.
  const documentMessage = { mediaKey, directPath: '' };
  await promiseTimeout(REUPLOAD_TIMEOUT_MS, (resolve, reject) => {
    socket.updateMediaMessage({ key, message: { documentMessage } }).then(resolve, reject);
  });
  return documentMessage.directPath;
}
