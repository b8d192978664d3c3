import { aesDecryptWithIV, aesEncrypWithIV, getMediaKeys, hmacSign, type MediaType } from '@whiskeysockets/baileys';
import { required } from './stanzas.ts';

const MAC_BYTES = 10;

const macOf = (iv: Uint8Array, ciphertext: Buffer, macKey?: Uint8Array): Buffer =>
  hmacSign(Buffer.concat([iv, ciphertext]), required(macKey, 'MAC key')).subarray(0, MAC_BYTES);

export async function encryptMedia(plain: Buffer, mediaKey: Uint8Array, type: MediaType): Promise<Buffer> {
  const { iv, cipherKey, macKey } = await getMediaKeys(mediaKey, type);
  const ciphertext = aesEncrypWithIV(plain, Buffer.from(cipherKey), Buffer.from(iv));
  return Buffer.concat([ciphertext, macOf(iv, ciphertext, macKey)]);
}

export async function decryptMedia(blob: Buffer, mediaKey: Uint8Array, type: MediaType): Promise<Buffer> {
  const { iv, cipherKey, macKey } = await getMediaKeys(mediaKey, type);
  const ciphertext = blob.subarray(0, -MAC_BYTES);
  if (!macOf(iv, ciphertext, macKey).equals(blob.subarray(-MAC_BYTES))) throw new Error('The media has a wrong MAC.');
  return aesDecryptWithIV(ciphertext, cipherKey, iv);
}
