import type { BaileysEventMap, WASocket } from '@whiskeysockets/baileys';
import type { ChannelListener } from '../../chat/channel.ts';
import type { Translation } from './incoming.ts';

export function deliver(result: Translation, listener: ChannelListener): void {
  if (result.kind === 'message') listener.receive(result.message);
  else if (result.kind === 'edit') listener.edited(result.edit);
  else if (result.kind === 'deletion') listener.deleted(result.deletion);
  else if (result.kind === 'ignored') listener.ignored(result.reason);
}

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
