import type { BaileysEventMap, WASocket } from '@whiskeysockets/baileys';

/**
 * While Baileys buffers events, it writes an edit or a deletion over the original, whoever sent it. Each also arrives
 * as a message of its own, whose sender can be checked, so the updates that would overwrite are dropped.
 */
export function keepOriginals({ ev }: Pick<WASocket, 'ev'>): void {
  const emit = ev.emit.bind(ev);
  ev.emit = (event, data) => {
    if (event !== 'messages.update') return emit(event, data);
    const kept = (data as BaileysEventMap['messages.update']).filter(({ update }) => !('message' in update));
    return kept.length > 0 && emit('messages.update', kept);
  };
}
