import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import type { Socket } from 'node:net';

/** A phone opens six, and a link in a large group brings hundreds of phones at once. */
export const MAX_CONNECTIONS = 4096;
/** An answer under way holds a piece of its file, and so costs several times what a waiting request does. */
const MAX_ANSWERS = 1024;

/** A third of the process's descriptors at most, since there may be two ports and the bot needs files too. */
export function affordableConnections(): number {
  const limits = process.platform === 'linux' ? readFileSync('/proc/self/limits', 'utf8') : '';
  const descriptors = Number(/^Max open files +(\d+)/m.exec(limits)?.[1] ?? Infinity);
  return Math.min(MAX_CONNECTIONS, Math.floor(descriptors / 3));
}

/** Keeps a port within its memory and descriptors, at the cost of idle connections and not of requests. */
export class Connections {
  readonly #open = new Set<Socket>();
  /** Those with no request to answer, the longest idle first. */
  readonly #idle = new Set<Socket>();
  readonly #waiting = new Set<() => void>();
  #answering = 0;

  constructor(
    private readonly capacity: number,
    private readonly maxAnswers = MAX_ANSWERS,
  ) {}

  /** On a full port this closes the longest idle connection, which is the new one if all others are busy. */
  admit(socket: Socket): void {
    this.#open.add(socket);
    this.#idle.add(socket);
    socket.once('close', () => this.#forget(socket));
    if (this.#open.size <= this.capacity) return;
    const [longestIdle = socket] = this.#idle;
    this.#forget(longestIdle);
    longestIdle.destroy();
  }

  /** The socket underneath ends with the encrypted one. It keeps its place, as TLS takes twice the memory and more. */
  admitEncrypted(encrypted: Socket, underneath: Socket): void {
    this.#idle.delete(underneath);
    this.admit(encrypted);
  }

  /** Answers requests in the order of their arrival, a limited number at a time. */
  inTurn(answer: RequestListener): RequestListener {
    return (request, response) => {
      const { socket, headers } = request;
      const start = (): void => {
        this.#answering++;
        // Told beforehand, a visitor cannot send a request into a connection that is just being closed.
        if (this.#open.size > this.capacity / 2) response.setHeader('Connection', 'close');
        answer(request, response);
      };
      if (socket.destroyed) return;
      const mustWait = this.#answering >= this.maxAnswers;
      // A body would wait in memory.
      if (mustWait && (headers['content-length'] || headers['transfer-encoding'])) {
        return void response.writeHead(503, { Connection: 'close', 'Retry-After': '5' }).end();
      }
      this.#idle.delete(socket);
      response.once('close', () => {
        if (this.#open.has(socket)) this.#idle.add(socket);
        if (!this.#waiting.delete(start)) this.#startNext();
      });
      if (mustWait) this.#waiting.add(start);
      else start();
    };
  }

  closeAll(): void {
    for (const socket of this.#open) socket.destroy();
  }

  #startNext(): void {
    this.#answering--;
    const [next] = this.#waiting;
    if (next && this.#waiting.delete(next)) next();
  }

  #forget(socket: Socket): void {
    this.#open.delete(socket);
    this.#idle.delete(socket);
  }
}
