import { execFile } from 'node:child_process';
import { url as debuggerUrl } from 'node:inspector';
import { promisify } from 'node:util';
import type { Check } from '../../base/check.ts';
import { permissionFlags } from '../../sandbox/node-flags.ts';
import { nodeCheckPhrases as phrases } from './phrases.ts';

const OLDEST = '20.19';
const TIMEOUT_MS = 30_000;
const READ_ITSELF = 'try { fs.accessSync(process.execPath) } catch (error) { console.log(error.code) }';

/** Starts a Node with the flags that members' programs get, and sees that they forbid something. */
export function checkNode(version: string): Check {
  return async () => {
    if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) {
      return { verdict: 'failed', text: phrases.tooOld(version, OLDEST) };
    }
    if (debuggerUrl()) return { verdict: 'failed', text: phrases.debuggerOpen };
    const flags = await workingFlags().catch(() => undefined);
    return flags
      ? { verdict: 'ok', text: phrases.works(version, flags) }
      : { verdict: 'failed', text: phrases.flagsFail(version) };
  };
}

async function workingFlags(): Promise<string[] | undefined> {
  const flags = permissionFlags();
  const options = { env: {}, timeout: TIMEOUT_MS };
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, '-e', READ_ITSELF], options);
  return stdout.includes('ERR_ACCESS_DENIED') ? flags : undefined;
}
