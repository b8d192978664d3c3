import type { Phrase } from '../base/phrase.ts';
import type { AuditLog } from '../chat/audit.ts';
import type { Rules } from '../chat/rules.ts';
import type { Chat } from '../chat/types.ts';
import { groupPagePhrases as phrases } from './dashboard/phrases/groups.ts';

export const GROUP_CHANGES = ['approve', 'revoke', 'automatic', 'mute', 'unmute'] as const;
export const APPROVALS = { approve: 'approved', revoke: 'refused', automatic: null } as const;

/** What the operator does to a group, from the console or the dashboard. Says what now holds. */
export function changeGroup(
  { rules, audit }: { readonly rules: Rules; readonly audit: AuditLog },
  group: Chat,
  change: (typeof GROUP_CHANGES)[number],
): Phrase {
  if (change === 'mute' || change === 'unmute') rules.set(group, 'muted', change === 'mute' ? 1 : 0);
  else rules.set(group, 'approval', APPROVALS[change]);
  const detail = phrases.done[change];
  audit.recordChange({ action: 'group', verb: change, subject: group.name ?? `#${group.id}`, detail });
  return detail;
}
