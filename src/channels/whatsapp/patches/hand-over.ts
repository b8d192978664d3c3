import type { AuthenticationState, SignalDataSet, SignalKeyStore, WASocket } from '@whiskeysockets/baileys';
import type { Log } from '../../../base/log.ts';
import type { Phrase } from '../../../base/phrase.ts';
import { type FullDisk, isFullDisk } from '../../../base/store/full-disk.ts';
import { whatsappPhrases } from '../phrases.ts';

interface Write {
  readonly failure: Phrase;
  work(): void;
}

interface Wire {
  send(frame: string | Uint8Array, written?: (error?: Error) => void): void;
}

/** The WebSocket itself. Baileys takes `ws.send` as the socket is made, so replacing that would change nothing. */
export function wireOf({ ws }: WASocket): Wire {
  return (ws as unknown as { socket: Wire }).socket;
}

/**
 * Left alone, Baileys saves the key that a message used up, acknowledges the message, and only then emits it, so a
 * crash in between loses it. This puts the message first, then the keys, and last whatever goes to the server.
 */
export class HandOver {
  readonly #writes: Write[] = [];
  #settled: Promise<void> = Promise.resolve();

  constructor(
    private readonly log: Log,
    private readonly fullDisk: FullDisk,
  ) {}

  /** Resolves when no write waits for room. Until then a new socket would read old keys. */
  settled(): Promise<void> {
    return this.#settled;
  }

  /** Runs `work` at once, or on a full disk in its turn when there is room. Any other error is logged as `failure`. */
  write(failure: Phrase, work: () => void): void {
    if (this.#writes.push({ failure, work }) > 1) return;
    // It rejects only when the bot stops. What is left was never acknowledged, so it comes again.
    this.#settled = this.fullDisk.retry(() => this.#drain()).catch(() => undefined);
  }

  /** Opens a socket whose key writes and outgoing frames wait until the messages before them are stored. */
  open(auth: AuthenticationState, connect: (auth: AuthenticationState) => WASocket): WASocket {
    let keys: SignalDataSet = {};
    let frames: (string | Uint8Array)[] = [];
    let due: NodeJS.Immediate | undefined;
    let cutOff = false;

    // From decrypting a message to emitting it, Baileys waits for no I/O but the receipt's write, which is answered
    // at once below. So by the next turn of the event loop, every message that has left a trace is in its buffer.
    const releaseSoon = (): void => {
      due ??= setImmediate(release);
    };
    const release = (): void => {
      socket.ev.flush();
      clearImmediate(due);
      const held = { keys, frames };
      [keys, frames, due] = [{}, [], undefined];
      if (Object.keys(held.keys).length > 0) {
        this.write(whatsappPhrases.loginNotSaved, () => void auth.keys.set(held.keys));
      }
      if (cutOff) return;
      cutOff = this.#writes.length > 0;
      // While we are away, WhatsApp keeps what we have no room for.
      if (cutOff) void socket.end(new Error('The disk is full'));
      else if (ws.isOpen) for (const frame of held.frames) send(frame);
    };
    const heldKeys: SignalKeyStore = {
      async get(type, ids) {
        const known: Record<string, unknown> = keys[type] ?? {};
        const stored = await auth.keys.get(type, ids);
        for (const id of ids.filter((wanted) => wanted in known)) {
          if (known[id]) Object.assign(stored, { [id]: known[id] });
          else delete stored[id];
        }
        return stored;
      },
      set(data) {
        // Baileys drops a message whose receipt it cannot send. Its key must stay unused for the copy that will come.
        if (ws.isClosing || ws.isClosed) return;
        for (const type of Object.keys(data) as (keyof SignalDataSet)[]) {
          Object.assign(keys, { [type]: Object.assign(keys[type] ?? {}, data[type]) });
        }
        releaseSoon();
      },
    };

    const socket = connect({ creds: auth.creds, keys: heldKeys });
    const { ws } = socket;
    const wire = wireOf(socket);
    const send = wire.send.bind(wire);
    const close = ws.close.bind(ws);
    wire.send = (frame, written) => {
      frames.push(frame);
      releaseSoon();
      written?.();
    };
    ws.close = () => {
      release();
      return close();
    };
    socket.registerSocketEndHandler(release);
    return socket;
  }

  #drain(): void {
    for (let next = this.#writes[0]; next; next = this.#writes[0]) {
      try {
        next.work();
      } catch (error) {
        if (isFullDisk(error)) throw error;
        this.log.error(next.failure, error);
      }
      this.#writes.shift();
    }
  }
}
