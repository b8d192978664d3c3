import { createHash, randomUUID } from 'node:crypto';
import { copyFileSync, createWriteStream, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Home } from '../base/config/home.ts';
import type { DiskBudget } from '../base/store/disk-budget.ts';

/** A whole download that is not in the folder yet. */
export interface Arrival {
  readonly path: string;
  readonly name: string;
  readonly size: number;
}

/**
 * `data/media`, which holds each content once. A file is named by the SHA-256 of the bytes that arrived, never by a hash
 * that a sender claims; older ones have random names. Its date is that of its last arrival, and expiry goes by that.
 */
export class MediaFolder {
  constructor(private readonly parts: { readonly home: Home; readonly diskBudget: DiskBudget }) {}

  pathOf(name: string): string {
    return join(this.parts.home.media, name);
  }

  /** Undefined if the file has expired or has made room. */
  sizeOf(name: string): number | undefined {
    return statSync(this.pathOf(name), { throwIfNoEntry: false })?.size;
  }

  /** For bytes that are in memory already, and come from the operator. They only make room for themselves. */
  save(bytes: Buffer): string {
    const name = createHash('sha256').update(bytes).digest('hex');
    if (this.sizeOf(name) === bytes.length) {
      utimesSync(this.pathOf(name), new Date(), new Date());
    } else {
      void this.parts.diskBudget.tryTake(bytes.length);
      writeFileSync(this.pathOf(name), bytes, { mode: 0o600 });
    }
    return name;
  }

  /** Writes a download to a temporary file, which is the caller's to remove. A failed one leaves nothing. */
  async receive(chunks: AsyncIterable<Uint8Array>): Promise<Arrival> {
    const { temporary } = this.parts.home;
    await mkdir(temporary, { recursive: true, mode: 0o700 });
    const path = join(temporary, `download-${randomUUID()}`);
    const hash = createHash('sha256');
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
      }
    }
    const file = createWriteStream(path, { mode: 0o600 });
    try {
      await pipeline(hashed, file);
    } catch (error) {
      // It may still be opening, and would then create the file after its removal.
      if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
      await rm(path, { force: true });
      throw error;
    }
    return { path, name: hash.digest('hex'), size: file.bytesWritten };
  }

  /** Moves an arrival in, if there is room and `claim` then finds someone who still needs it. */
  async keep({ path, name, size }: Arrival, claim: () => boolean): Promise<boolean> {
    const { diskBudget } = this.parts;
    const booked = size - (this.sizeOf(name) ?? 0);
    if (!(await diskBudget.tryTake(booked))) return false;
    const isClaimed = claim();
    // The same content may have arrived from elsewhere meanwhile.
    diskBudget.give(booked - (isClaimed ? size - (this.sizeOf(name) ?? 0) : 0));
    if (!isClaimed) return false;
    try {
      renameSync(path, this.pathOf(name));
    } catch (error) {
      // `data/` may be a volume of its own.
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      const draft = this.pathOf(randomUUID());
      copyFileSync(path, draft);
      renameSync(draft, this.pathOf(name));
    }
    return true;
  }

  remove(name: string): void {
    this.parts.diskBudget.give(this.sizeOf(name) ?? 0);
    rmSync(this.pathOf(name), { force: true });
  }
}
