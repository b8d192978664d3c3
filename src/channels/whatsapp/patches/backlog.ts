import type { BinaryNode, WASocket } from '@whiskeysockets/baileys';

/** Both as in WhatsApp Web. */
const BATCH_SIZE = 200;
const PAUSE_MS = 100;

/**
 * WhatsApp hands out the backlog only as it is asked for, and live messages wait for its end. Baileys asks once, for 100.
 * This asks again whenever arrivals pause before the end marker, and so does not depend on how WhatsApp counts a batch.
 */
export function pullWholeBacklog(socket: WASocket): void {
  let pause: NodeJS.Timeout | undefined;
  const askForMore = (): void => {
    const batch = { tag: 'offline_batch', attrs: { count: String(BATCH_SIZE) } };
    // If the socket has closed, the next one is offered the rest.
    socket.sendNode({ tag: 'ib', attrs: {}, content: [batch] }).catch(() => undefined);
  };
  const onFrame = ({ attrs }: Partial<BinaryNode>): void => {
    if (!attrs?.offline) return;
    clearTimeout(pause);
    pause = setTimeout(askForMore, PAUSE_MS).unref();
  };
  socket.ws.once('CB:ib,,offline_preview', () => socket.ws.on('frame', onFrame));
  socket.ws.on('CB:ib,,offline', () => {
    socket.ws.off('frame', onFrame);
    clearTimeout(pause);
  });
}
