import type { SignalKeyStore } from '@whiskeysockets/baileys';

const HOLDERS = 'sender-key-memory';

/**
 * When a phone cannot read a group message, Baileys forgets who holds our key, so that the second copy brings it along.
 * A message that is being encrypted just then would write the old list back, and the copy would be unreadable too.
 * This drops a list that was read before it was forgotten. Sends take turns, so the next one reads it anew.
 */
export function withoutStaleKeyHolders(keys: SignalKeyStore): SignalKeyStore {
  const forgotten = new Set<string>();
  return {
    get(type, ids) {
      if (type === HOLDERS) for (const group of ids) forgotten.delete(group);
      return keys.get(type, ids);
    },
    set(data) {
      if (!data[HOLDERS]) return keys.set(data);
      const lists = Object.entries(data[HOLDERS]);
      for (const [group, holders] of lists) if (!holders) forgotten.add(group);
      const current = lists.map(([group, holders]) => [group, forgotten.has(group) ? null : holders]);
      return keys.set({ ...data, [HOLDERS]: Object.fromEntries(current) });
    },
  };
}
