// The usual answers to "who may", for an action's `authorize`.

import { Denial } from '../../base/errors.ts';
import { actionPhrases } from '../phrases/actions.ts';
import type { Actor, RoleLookup } from '../types.ts';

export function requireOwner({ isOwner }: Actor): void {
  if (!isOwner) throw new Denial(actionPhrases.ownersOnly);
}

/** For answers that tell of other chats, which a group must not read. */
export function requireOwnerInPrivate(actor: Actor): void {
  requireOwner(actor);
  if (actor.chat.kind !== 'private') throw new Denial(actionPhrases.privateOnly);
}

/** A current admin of this group, or an owner of the bot. */
export async function requireGroupAdmin({ person, chat, isOwner }: Actor, roleOf: RoleLookup): Promise<void> {
  if (chat.kind !== 'group') throw new Denial(actionPhrases.groupsOnly);
  const role = isOwner ? 'admin' : await roleOf(person, chat);
  if (role !== 'admin') throw new Denial(role === 'unknown' ? actionPhrases.roleUnknown : actionPhrases.adminsOnly);
}
