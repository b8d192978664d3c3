import type { BinaryNode, WASocket } from '@whiskeysockets/baileys';
import { Rejected, Unconfirmed } from '../../../chat/outbox/send-errors.ts';
import { sendingPhrases } from '../../../chat/phrases/sending.ts';

const ACK_TIMEOUT_MS = 30_000;
const ACCOUNT_RESTRICTED = '463';

/** The server's answers to the messages of one socket. Baileys itself calls a message sent once it is written. */
export class Acks {
  readonly #waiting = new Map<string, (failure?: Error) => void>();

  constructor(socket: Pick<WASocket, 'ws' | 'ev'>) {
    socket.ws.on('CB:ack,class:message', ({ attrs: { id = '', error } }: BinaryNode) => {
      this.#waiting.get(id)?.(error ? toFailure(error) : undefined);
    });
    socket.ev.on('connection.update', ({ connection }) => {
      if (connection !== 'close') return;
      for (const settle of this.#waiting.values()) settle(new Unconfirmed(sendingPhrases.unconfirmed));
    });
  }

  /** Resolves when `write` has ended and the server has accepted the message with this id. */
  async confirm(id: string, write: () => Promise<void>): Promise<void> {
    const answer = new Promise<void>((resolve, reject) => {
      this.#waiting.set(id, (failure) => (failure ? reject(failure) : resolve()));
    });
    let timer: NodeJS.Timeout | undefined;
    try {
      // A write can hang on a socket that has closed, so a failed answer ends the wait for it.
      const written = write();
      await Promise.race([written, answer.then(() => written)]);
      const giveUp = (): void => this.#waiting.get(id)?.(new Unconfirmed(sendingPhrases.unconfirmed));
      timer = setTimeout(giveUp, ACK_TIMEOUT_MS).unref();
      await answer;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
    }
  }
}

function toFailure(code: string): Rejected {
  return new Rejected(code === ACCOUNT_RESTRICTED ? sendingPhrases.restricted : sendingPhrases.rejected(code));
}
