import type { Job } from '../../../sandbox/types.ts';

export const MANAGERS = ['npm', 'pip'] as const;
export type ManagerName = (typeof MANAGERS)[number];

/** A package of a registry, as checked by a manager's `parse`. */
export interface Wanted {
  /** In the registry's own spelling, so that equal names are one package. */
  readonly name: string;
  /** What follows the name and selects optional parts, such as `[excel]`. */
  readonly extras: string;
  /** With its operator, such as `@^1.2` or `>=2`. Empty for the newest. */
  readonly version: string;
}

export const specOf = ({ name, extras, version }: Wanted): string => name + extras + version;

/** What the relay lends to whoever rewrites a package's page. */
export interface Links {
  /** The relay's address for a file that the registry names. */
  file(address: string): string;
  /** An address that the relay refuses. */
  readonly refused: string;
}

/** How one kind of registry describes its packages. */
export interface Protocol {
  readonly mediaType: string;
  /** The package that the installer asks for, or undefined when the path is no package's page. */
  nameIn(path: string): string | undefined;
  pageOf(name: string): string;
  /** Rebuilds a page from the parts that an install needs. */
  rewrite(page: string, links: Links): string;
}

interface Staging {
  readonly root: string;
  /** The relay's origin. */
  readonly relay: string;
  readonly wanted: readonly Wanted[];
  readonly memoryMb: number;
}

export type Installer = (staging: Staging) => Pick<Job, 'program' | 'env'>;

type Failure =
  { readonly kind: 'noVersion' | 'noWheel'; readonly name: string } | { readonly kind: 'conflict' | 'notRegistry' };

export interface Manager {
  /** Where the packages lie, in the staging folder, in each part of the store and in the workspace. */
  readonly folder: string;
  readonly registry: 'NPM_REGISTRY_URL' | 'PYPI_INDEX_URL';
  readonly protocol: Protocol;
  /** Undefined for anything but a name with an optional version. */
  parse(text: string): Wanted | undefined;
  /** Reads the cause from the installer's output, which is never shown. */
  diagnose(output: string): Failure | undefined;
  /** Checks what was installed in `folder`, and gives the wanted packages with their exact versions. */
  inspect(folder: string, wanted: readonly Wanted[]): Wanted[];
  /** Sorts the names in `folder` into parts that work wherever each of them lies. */
  split(folder: string): Promise<string[][]>;
}
