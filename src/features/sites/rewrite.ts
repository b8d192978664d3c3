import type { Site } from './visit.ts';

export interface TextFile {
  readonly kind: 'html' | 'css' | 'script';
  readonly site: Site;
  /** As requested, with `index.html` filled in. */
  readonly path: readonly string[];
  /** From this file to the site's top: `./` or `../../`. */
  readonly root: string;
  /** Whether the site serves a path such as `assets/a.js`. */
  has(path: string): Promise<boolean>;
}

/** A file as visitors get it: UTF-8, with as many lines as it had. Gives `bytes` itself if nothing changes. */
export async function rewrite(bytes: Buffer, _file: TextFile): Promise<Buffer> {
  return bytes;
}
