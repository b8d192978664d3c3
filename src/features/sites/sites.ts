import type { SiteFile } from './file.ts';

/** Takes percent-decoded names. Undefined alike for unknown, unpublished, missing and refused. */
export type Publisher = (id: string, segments: readonly string[]) => Promise<SiteFile | 'folder' | undefined>;

/** Finds a published file with whichever feature owns its site. */
export class Sites {
  readonly #publishers: Publisher[] = [];

  add(publisher: Publisher): void {
    this.#publishers.push(publisher);
  }

  async openSiteFile(id: string, segments: readonly string[]): ReturnType<Publisher> {
    for (const publisher of this.#publishers) {
      const found = await publisher(id, segments);
      if (found) return found;
    }
    return undefined;
  }
}
