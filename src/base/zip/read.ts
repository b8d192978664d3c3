// The zip format, after PKWARE's APPNOTE. fflate's reader shows neither links nor encryption, and checks no CRC.

import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { constants, crc32, inflateRaw } from 'node:zlib';
import { errorCode, Refusal } from '../errors.ts';
import { zipPhrases } from './phrases.ts';

export const MAX_UNPACKED_FILES = 2000;
/** A zip's list of contents is read in one go, with the entries that are then left out. */
const MAX_LISTED_ENTRIES = 20_000;
const MAX_LIST_BYTES = 4 * 1024 ** 2;

export interface ZipEntry {
  /** As the sender wrote it. */
  readonly name: string;
  readonly isLink: boolean;
  readonly isEncrypted: boolean;
  /** What the zip claims. `contentOf` holds it to that. */
  readonly size: number;
  readonly method: number;
  readonly crc: number;
  readonly packed: Buffer;
}

const SIGNATURE = { local: 0x04034b50, listed: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const EXTRA = { zip64: 0x0001, unicodeName: 0x7075 };
const METHOD = { stored: 0, deflated: 8 };
const SEE_ZIP64 = 0xffffffff;
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];
/** The upper half of code page 437, the format's encoding before UTF-8. Node has no decoder for it. */
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

export function listEntries(zip: Buffer): ZipEntry[] {
  try {
    const { count, start } = findList(zip);
    if (count > MAX_LISTED_ENTRIES) throw new Refusal(zipPhrases.tooManyFiles(MAX_UNPACKED_FILES));
    const entries: ZipEntry[] = [];
    for (let at = start; entries.length < count; ) {
      if (at - start > MAX_LIST_BYTES) throw new Refusal(zipPhrases.tooManyFiles(MAX_UNPACKED_FILES));
      const { entry, next } = entryAt(zip, at);
      entries.push(entry);
      at = next;
    }
    // Entries that share their data would have it inflated over and over.
    requireIntact(entries.reduce((sum, { packed }) => sum + packed.length, 0) <= zip.length);
    return entries;
  } catch (error) {
    const pointsOutside = ['ERR_OUT_OF_RANGE', 'ERR_BUFFER_OUT_OF_BOUNDS'].includes(errorCode(error) ?? '');
    throw pointsOutside ? new Refusal(zipPhrases.broken) : error;
  }
}

/** Inflates off the event loop, and stops at the claimed size. */
export async function contentOf({ method, packed, size, crc }: ZipEntry): Promise<Buffer> {
  if (!Object.values(METHOD).includes(method)) throw new Refusal(zipPhrases.unknownMethod);
  // One chunk that holds it all saves a copy.
  const options = { maxOutputLength: size + 1, chunkSize: Math.max(size + 1, constants.Z_MIN_CHUNK) };
  const bytes = method === METHOD.stored ? packed : await promisify(inflateRaw)(packed, options).catch(() => undefined);
  requireIntact(bytes?.length === size && crc32(bytes) === crc);
  return bytes;
}

function findList(zip: Buffer): { count: number; start: number } {
  const signature = Buffer.alloc(4);
  signature.writeUInt32LE(SIGNATURE.end);
  const end = zip.lastIndexOf(signature);
  requireIntact(end >= 0);
  if (end < 20 || zip.readUInt32LE(end - 20) !== SIGNATURE.zip64Locator) {
    return { count: zip.readUInt16LE(end + 10), start: zip.readUInt32LE(end + 16) };
  }
  const zip64End = read64(zip, end - 12);
  return { count: read64(zip, zip64End + 32), start: read64(zip, zip64End + 48) };
}

function entryAt(zip: Buffer, at: number): { entry: ZipEntry; next: number } {
  requireIntact(zip.readUInt32LE(at) === SIGNATURE.listed);
  const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
  const extras = zip.subarray(nameEnd, nameEnd + zip.readUInt16LE(at + 30));

  // Zip64 holds only the numbers that are marked, in the order in which they are read here.
  let marked = 0;
  const numberAt = (offset: number): number => {
    const value = zip.readUInt32LE(at + offset);
    return value === SEE_ZIP64 ? read64(findExtra(extras, EXTRA.zip64) ?? Buffer.alloc(0), 8 * marked++) : value;
  };
  const [size, packedSize, local] = [numberAt(24), numberAt(20), numberAt(42)];
  requireIntact(zip.readUInt32LE(local) === SIGNATURE.local);
  const data = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);

  const entry = {
    name: decodeName(findExtra(extras, EXTRA.unicodeName)?.subarray(5) ?? zip.subarray(at + 46, nameEnd)),
    isLink: (zip.readUInt16LE(at + 40) & FILE_TYPE) === SYMBOLIC_LINK,
    isEncrypted: (zip.readUInt16LE(at + 8) & 1) === 1,
    size,
    method: zip.readUInt16LE(at + 10),
    crc: zip.readUInt32LE(at + 16),
    packed: zip.subarray(data, data + packedSize),
  };
  return { entry, next: nameEnd + extras.length + zip.readUInt16LE(at + 32) };
}

function findExtra(extras: Buffer, id: number): Buffer | undefined {
  for (let at = 0; at + 4 <= extras.length; at += 4 + extras.readUInt16LE(at + 2)) {
    if (extras.readUInt16LE(at) === id) return extras.subarray(at + 4, at + 4 + extras.readUInt16LE(at + 2));
  }
  return undefined;
}

/** The flag for UTF-8 is no guide: macOS writes UTF-8 without setting it. */
function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return Array.from(bytes, (byte) => (byte < 0x80 ? String.fromCharCode(byte) : CP437[byte - 0x80])).join('');
}

function read64(bytes: Buffer, at: number): number {
  return Number(bytes.readBigUInt64LE(at));
}

function requireIntact(condition: boolean): asserts condition {
  if (!condition) throw new Refusal(zipPhrases.broken);
}
