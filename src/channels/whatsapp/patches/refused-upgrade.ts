import type { WASocket } from '@whiskeysockets/baileys';

/** Baileys listens for a refused upgrade, which turns off the error that `ws` would raise, and then does nothing. */
export function endOnRefusedUpgrade(socket: WASocket): void {
  socket.ws.on('unexpected-response', (_request: unknown, response: { statusCode: number }) => {
    void socket.end(new Error(`HTTP ${response.statusCode}`));
  });
}
