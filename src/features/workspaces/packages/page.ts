import { npmRegistry } from './npm-registry.ts';
import { pipIndex } from './pip-index.ts';

export interface Page {
  readonly mediaType: string;
  readonly bytes: Uint8Array;
  /** Where it came from. */
  readonly url: string;
  /** The relay's address, and the number under which it offers this page's files. */
  readonly origin: string;
  readonly number: number;
}

export interface Rewritten {
  readonly bytes: Uint8Array;
  /** The real address of each file that it offers. */
  readonly files: string[];
}

/** Makes a registry's page name nothing but the relay. */
export function rewritePage({ mediaType, bytes, url, origin, number }: Page): Rewritten {
  const files: string[] = [];
  function file(address: string): string {
    const { href, pathname, hash } = new URL(address, url);
    // Installers read the version from the file's name, and pip the checksum from the fragment.
    return `${origin}/-/${number}/${files.push(href) - 1}/${pathname.split('/').at(-1)}${hash}`;
  }
  const protocol = mediaType === npmRegistry.mediaType ? npmRegistry : pipIndex;
  const text = protocol.rewrite(new TextDecoder().decode(bytes), { file, refused: `${origin}/-/refused` });
  return { bytes: new TextEncoder().encode(text), files };
}
