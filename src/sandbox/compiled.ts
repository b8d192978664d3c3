import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that the bot's code is installed in. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[/\\]$/, '');

/** A file of the sandbox that runs in another process, and so must be the built one. */
export function compiled(path: string): string {
  return join(PACKAGE_ROOT, 'dist', 'sandbox', path);
}
