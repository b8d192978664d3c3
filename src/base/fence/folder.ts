import { chmodSync, closeSync, constants, lstatSync, mkdirSync, openSync } from 'node:fs';
import { sep } from 'node:path';
import { errorCode } from '../errors.ts';

/** Linux's flag for a descriptor that only marks a place, and so opens whatever the folder's mode. Node lacks it. */
const O_PATH = 0o10000000;

/**
 * A real folder, never a link to one. On Linux it is held by a descriptor and its entries are reached through
 * /proc/self/fd, which does what openat(2) does: swapping a folder above for a link afterwards changes nothing.
 * Other systems offer Node no such thing, so there each step is checked and then used by name.
 */
export class Folder {
  private constructor(
    readonly path: Buffer,
    private readonly descriptor?: number,
  ) {}

  static open(path: string | Buffer): Folder {
    if (process.platform === 'linux') {
      const descriptor = openSync(path, O_PATH | constants.O_DIRECTORY | constants.O_NOFOLLOW);
      return new Folder(Buffer.from(`/proc/self/fd/${descriptor}`), descriptor);
    }
    if (!lstatSync(path).isDirectory()) throw Object.assign(new Error('Not a folder'), { code: 'ENOTDIR' });
    return new Folder(Buffer.from(path));
  }

  /** Goes down from `root`, one name at a time. */
  static descend(root: string, names: readonly string[], { create = false } = {}): Folder {
    let folder = Folder.open(root);
    for (const name of names) {
      const parent = folder;
      try {
        if (create) makeFolder(parent.entry(name));
        folder = Folder.open(parent.entry(name));
      } finally {
        parent.close();
      }
    }
    return folder;
  }

  /** Valid until `close`. Bytes, because programs can make names that are not text. */
  entry(name: string | Buffer): Buffer {
    return Buffer.concat([this.path, Buffer.from(sep), Buffer.from(name)]);
  }

  /** Undoes a `chmod` that would hide the contents from the quota and the clean-up. */
  unlock(): void {
    chmodSync(this.path, 0o700);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

function makeFolder(path: Buffer): void {
  try {
    mkdirSync(path, 0o700);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}
