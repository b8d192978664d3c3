import { promiseTimeout, type WAMessageKey, type WASocket } from '@whiskeysockets/baileys';

const TIMEOUT_MS = 20_000;

/** Asks for an expired file to be uploaded again, and gives its new path. Baileys alone would wait for ever. */
export async function requestReupload(socket: WASocket, key: WAMessageKey, mediaKey: Buffer): Promise<string> {
  // Baileys reads only the media key, whatever the kind of file, and writes the new path beside it.
  const documentMessage = { mediaKey, directPath: '' };
  await promiseTimeout(TIMEOUT_MS, (resolve, reject) => {
    socket.updateMediaMessage({ key, message: { documentMessage } }).then(resolve, reject);
  });
  return documentMessage.directPath;
}
