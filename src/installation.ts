// This file's URL is one folder deep in the package, whether it runs from src/, from dist/ or inside the bundle.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that the bot's code is installed in. */
export const PACKAGE_ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

/** The path of an asset, or of a program that runs in another process and so must be the built one. */
export function built(path: string): string {
  return join(PACKAGE_ROOT, 'dist', path);
}

export function readVersion(): string {
  const manifest: { version: string } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  return manifest.version;
}
