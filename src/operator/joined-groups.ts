import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../base/log.ts';
import type { Admission } from '../chat/admission.ts';

const WAIT_MS = 3000;

/**
 * The ids of the chats that the bot is in now, for the operator's lists. Asking also stores the groups in which nobody
 * has written yet, and each one's verdict. Undefined if WhatsApp does not say in time.
 */
export async function joinedGroups(admission: Admission, log: Log): Promise<Set<number> | undefined> {
  const groups = await Promise.race([
    admission.groups().catch((error: unknown) => void log.debug(`WhatsApp did not list its groups: ${error}`)),
    sleep(WAIT_MS, undefined, { ref: false }),
  ]);
  return groups && new Set(groups.map(({ chat }) => chat.id));
}
