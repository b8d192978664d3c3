import type { BinaryNode, WASocket } from '@whiskeysockets/baileys';
import type { Log } from '../../base/log.ts';
import type { Phrase } from '../../base/phrase.ts';
import { whatsappPhrases } from './phrases.ts';

/** Time is counted in ticks, so that a pause of the whole process is not blamed on the socket. */
const TICK_MS = 15_000;
const BACKLOG_TICKS = 4;
const LONGEST_BACKLOG_TICKS = 128;
/** Twice the timeout of a query, for which a message may rightly wait. */
const QUEUE_TICKS = 8;

/** Ends a socket that answers pings but brings no messages. One that falls wholly silent is ended by Baileys. */
export class Watchdog {
  /** Doubles while reconnecting brings nothing, or a server that never ends the backlog would get a login a minute. */
  #backlogPatience = BACKLOG_TICKS;

  constructor(private readonly log: Log) {}

  watch(socket: WASocket): void {
    const checks = [this.#backlogCheck(socket), queueCheck(socket)];
    let timer: NodeJS.Timeout | undefined;
    const tick = (): void => {
      const fault = checks.map((check) => check()).find(Boolean);
      if (!fault) return;
      clearInterval(timer);
      this.log.warn(fault);
      void socket.end(undefined);
    };
    socket.ev.on('connection.update', ({ connection }) => {
      if (connection === 'open' && socket.ws.isOpen) timer ??= setInterval(tick, TICK_MS).unref();
      if (connection === 'close') clearInterval(timer);
    });
  }

  #backlogCheck(socket: WASocket): () => Phrase | undefined {
    let finished = false;
    let idleTicks = 0;
    const progress = (isLive: boolean): void => {
      finished ||= isLive;
      idleTicks = 0;
      this.#backlogPatience = BACKLOG_TICKS;
    };
    socket.ws.on('CB:ib,,offline', () => progress(true));
    // A live message shows that the socket hears, whether or not the end of the backlog was marked.
    socket.ws.on('CB:message', ({ attrs }: BinaryNode) => progress(!attrs.offline));
    socket.ws.on('frame', ({ attrs }: Partial<BinaryNode>) => attrs?.offline && progress(false));

    return () => {
      if (finished || ++idleTicks < this.#backlogPatience) return undefined;
      this.#backlogPatience = Math.min(this.#backlogPatience * 2, LONGEST_BACKLOG_TICKS);
      return whatsappPhrases.backlogStalled;
    };
  }
}

/** Baileys decrypts messages one at a time, so one that hangs holds up all the rest. An empty job finds that out. */
function queueCheck(socket: WASocket): () => Phrase | undefined {
  let waitedTicks = 0;
  return () => {
    if (waitedTicks++ === 0) {
      void socket.messageMutex.mutex(() => {
        waitedTicks = 0;
      });
    }
    return waitedTicks > QUEUE_TICKS ? whatsappPhrases.queueStuck : undefined;
  };
}
