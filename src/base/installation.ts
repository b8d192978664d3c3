import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The folder that the bot's code is installed in, found alike from src/, from dist/ and inside the bundle. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('#package.json'));

/** The path of an asset, or of a program that runs in another process and so must be the built one. */
export function built(path: string): string {
  return join(PACKAGE_ROOT, 'dist', path);
}

export function readVersion(): string {
  const manifest: { version: string } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  return manifest.version;
}
