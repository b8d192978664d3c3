import { OperatorError } from '../../base/errors.ts';
import type { ChatParts } from '../../chat/parts.ts';
import { importPhrases } from './phrases.ts';
import type { ImportReport, OnProgress } from './report.ts';

/** Brings in the earlier AI-Haikaru's data, one run at a time. */
export class Importer {
  readonly #closing = new AbortController();
  #running: Promise<ImportReport> | undefined;

  constructor(private readonly parts: ChatParts) {}

  async run(progress: OnProgress): Promise<ImportReport> {
    if (this.#running) throw new OperatorError(importPhrases.busy);
    this.#running = import('./files.ts')
      .then(({ importFiles }) => importFiles(this.parts, this.#closing.signal, progress))
      .finally(() => {
        this.#running = undefined;
      });
    return this.#running;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled([this.#running]);
  }
}
