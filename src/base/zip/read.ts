import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { constants, crc32, inflateRaw } from 'node:zlib';
import { fromBufferPromise, getFileNameLowLevel } from 'yauzl';
import { Refusal } from '../errors.ts';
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

const METHOD = { stored: 0, deflated: 8 };
const UTF8_NAME = 0x800;
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];

export async function listEntries(zip: Buffer): Promise<ZipEntry[]> {
  try {
    // yauzl refuses bytes after the end record and its comment, which some programs leave.
    const end = zip.lastIndexOf('PK\x05\x06');
    const trimmed = zip.subarray(0, end + 22 + zip.readUInt16LE(end + 20));
    const file = await fromBufferPromise(trimmed, { decodeStrings: false, validateEntrySizes: false });
    const entries: ZipEntry[] = [];
    let listBytes = 0;
    if (file.entryCount > MAX_LISTED_ENTRIES) throw new Refusal(zipPhrases.tooManyFiles(MAX_UNPACKED_FILES));
    for await (const entry of file.eachEntry()) {
      if (listBytes > MAX_LIST_BYTES) throw new Refusal(zipPhrases.tooManyFiles(MAX_UNPACKED_FILES));
      listBytes += 46 + entry.fileNameLength + entry.extraFieldLength + entry.fileCommentLength;
      const { fileDataStart } = await file.readLocalFileHeaderPromise(entry, { minimal: true });
      const { fileNameRaw, extraFields } = entry;
      entries.push({
        // The zip's own flag is no guide: macOS writes UTF-8 without setting it.
        name: getFileNameLowLevel(isUtf8(fileNameRaw) ? UTF8_NAME : 0, fileNameRaw, extraFields, true),
        isLink: ((entry.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK,
        isEncrypted: entry.isEncrypted(),
        size: entry.uncompressedSize,
        method: entry.compressionMethod,
        crc: entry.crc32,
        packed: zip.subarray(fileDataStart, fileDataStart + entry.compressedSize),
      });
    }
    // Entries that share their data would have it inflated over and over.
    requireIntact(entries.reduce((sum, { packed }) => sum + packed.length, 0) <= zip.length);
    return entries;
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Refusal(zipPhrases.broken, { cause });
  }
}

/** Inflates off the event loop, stops at the claimed size and checks the CRC, which yauzl's streams do not. */
export async function contentOf({ method, packed, size, crc }: ZipEntry): Promise<Buffer> {
  if (!Object.values(METHOD).includes(method)) throw new Refusal(zipPhrases.unknownMethod);
  // One chunk that holds it all saves a copy.
  const options = { maxOutputLength: size + 1, chunkSize: Math.max(size + 1, constants.Z_MIN_CHUNK) };
  const bytes = method === METHOD.stored ? packed : await promisify(inflateRaw)(packed, options).catch(() => undefined);
  requireIntact(bytes?.length === size && crc32(bytes) === crc);
  return bytes;
}

function requireIntact(condition: boolean): asserts condition {
  if (!condition) throw new Refusal(zipPhrases.broken);
}
