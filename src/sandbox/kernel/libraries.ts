import { basename, dirname } from 'node:path';

export interface Libraries {
  /** The ELF loader, which the kernel executes along with a dynamically linked program. */
  readonly loaders: readonly string[];
  readonly folders: readonly string[];
}

/** Where a runtime's shared libraries are, from the text of its /proc/self/maps. */
export function librariesIn(maps: string): Libraries {
  const files = [...new Set(maps.match(/\/.*\.so[.\d]*$/gm))].filter((path) => !path.includes('/node_modules/'));
  return {
    loaders: files.filter((path) => /^ld[-.]/.test(basename(path))),
    folders: [...new Set(files.map((path) => dirname(path)))],
  };
}
