import { posix } from 'node:path';

const fold = (path: string): string => path.normalize().toLowerCase();

/** Finds a site's files as Windows and macOS do, where their authors tried them: in any letter case. */
export class SiteNames {
  readonly #exact: ReadonlySet<string>;
  readonly #folded = new Map<string, string>();
  readonly #folders = new Set<string>();

  constructor(paths: Iterable<string>) {
    this.#exact = new Set(paths);
    // Sorted, so that the same one of two spellings wins each time.
    for (const path of [...this.#exact].sort()) {
      const folded = fold(path);
      this.#folded.set(folded, path);
      for (let up = posix.dirname(folded); up !== '.'; up = posix.dirname(up)) this.#folders.add(`${up}/`);
    }
  }

  /** The file's real path. An `index.htm` stands in for a missing `index.html`. */
  find(path: string): string | undefined {
    if (this.#exact.has(path)) return path;
    const folded = fold(path);
    return this.#folded.get(folded) ?? this.#folded.get(folded.replace(/(?<=(?:^|\/)index\.htm)l$/, ''));
  }

  /** Takes a path that ends in a slash. */
  hasFolder(path: string): boolean {
    return this.#folders.has(fold(path));
  }
}
