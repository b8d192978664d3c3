import { Playground } from '../channels/playground/channel.ts';
import type { PairingOffer } from '../channels/whatsapp/pairing.ts';
import type { Inbox } from '../chat/inbox.ts';
import type { ChatParts } from '../chat/parts.ts';
import type { Receiving } from '../chat/receiving.ts';
import type { Bot } from '../operator/bot.ts';

export async function openChannels(
  chat: ChatParts,
  inbox: Inbox,
  receiving: Receiving,
  onPairing: (offer: PairingOffer) => void,
): Promise<Pick<Bot, 'playground' | 'consoleChannel' | 'whatsapp'>> {
  const { db, home, settings, log, fullDisk, channels, ignored, outbox } = chat;
  const playground = new Playground((message) => inbox.receive('playground', message));
  const consoleChannel = new Playground((message) => inbox.receive('console', message));
  channels.set('playground', playground).set('console', consoleChannel);
  if (!settings.WA_ENABLED) return { playground, consoleChannel, whatsapp: undefined };

  // Baileys is most of the bot's start-up time and memory, so it loads only when it is used.
  const { createWhatsApp } = await import('../channels/whatsapp/channel.ts');
  const listener = receiving.listener('whatsapp', {
    receive: (message) => void inbox.receive('whatsapp', message),
    ignored: (reason) => ignored.record(reason),
    online: () => outbox.flushAll(),
  });
  const whatsapp = createWhatsApp({ db, home, settings, log, fullDisk, onPairing, listener });
  channels.set('whatsapp', whatsapp);
  return { playground, consoleChannel, whatsapp };
}
