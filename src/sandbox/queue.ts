import { Refusal } from '../base/errors.ts';
import { sandboxPhrases } from './phrases.ts';
import type { Ticket } from './types.ts';

const MAX_WAITING = 32;
/** Counted apart, so that waiting programs cannot make a photo "busy". */
const MAX_SHORT_WAITING = 128;
const MAX_WAITING_PER_REQUESTER = 4;

interface Waiter extends Ticket {
  memoryMb: number;
  admit(): void;
}

export interface Capacity {
  readonly slots: number;
  readonly memoryMb: number;
  /** The part of `memoryMb` that is kept for one short job at a time, which needs no slot there. */
  readonly keptMb?: number;
}

/** Every child process waits here for a slot and for its share of one memory budget. People take turns. */
export class RunQueue {
  /** Each requester's waiting work. The map's order is the order of turns. */
  readonly #lines = new Map<number, Waiter[]>();
  readonly #running = new Set<Waiter>();
  #inKeptRoom: Ticket | undefined;

  constructor(private readonly capacity: () => Capacity) {}

  /**
   * Rejects with the signal's reason if that aborts during the wait. Work that is no short job may `rebook` what it
   * holds now, and is told how much it has: never less than its ticket's, nor more than is free.
   */
  async add<T>(ticket: Ticket, work: (memoryMb: number, rebook: (usedMb: number) => number) => Promise<T>): Promise<T> {
    const admitted = await this.#wait(ticket);
    try {
      return await work(admitted.memoryMb, (usedMb) => this.#rebook(admitted, ticket.memoryMb, usedMb));
    } finally {
      this.#running.delete(admitted);
      if (this.#inKeptRoom === admitted) this.#inKeptRoom = undefined;
      this.#sendToBack(ticket.requester);
      this.#admit();
    }
  }

  /** Only work that runs alone grows into the kept room. */
  #rebook(waiter: Waiter, leastMb: number, usedMb: number): number {
    const { memoryMb, keptMb = 0 } = this.capacity();
    const others = [...this.#running].filter((other) => other !== waiter);
    const asideMb = others.some(({ resident }) => !resident) ? keptMb : (this.#inKeptRoom?.memoryMb ?? 0);
    const freeMb = others.reduce((left, other) => left - other.memoryMb, memoryMb - asideMb);
    const before = waiter.memoryMb;
    // What it has is never taken away for work that came later.
    waiter.memoryMb = Math.max(leastMb, Math.min(Math.ceil(usedMb), Math.max(freeMb, before)));
    if (waiter.memoryMb < before) this.#admit();
    return waiter.memoryMb;
  }

  #wait(ticket: Ticket): Promise<Waiter> {
    const { requester, signal } = ticket;
    signal.throwIfAborted();
    const line = this.#lines.get(requester) ?? [];
    const alike = this.#waiting().filter(({ short }) => !short === !ticket.short);
    const own = alike.filter((other) => other.requester === requester);
    if (own.length >= MAX_WAITING_PER_REQUESTER || alike.length >= (ticket.short ? MAX_SHORT_WAITING : MAX_WAITING)) {
      throw new Refusal(sandboxPhrases.busy);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#remove(waiter);
        reject(signal.reason);
        this.#admit();
      };
      const waiter: Waiter = {
        ...ticket,
        admit() {
          signal.removeEventListener('abort', leave);
          resolve(waiter);
        },
      };
      signal.addEventListener('abort', leave);
      this.#lines.set(requester, [...line, waiter]);
      this.#admit();
    });
  }

  #waiting(): Waiter[] {
    return [...this.#lines.values()].flat();
  }

  /**
   * Outside the kept room nobody overtakes, so large work cannot starve. Work that is too large for that part runs
   * alone there, but for a resident, and takes what it needs of the kept room.
   */
  #admit(): void {
    const { slots, memoryMb, keptMb = 0 } = this.capacity();
    const working = (): number => [...this.#running].filter(({ resident }) => !resident).length;
    const used = (): number => [...this.#running].reduce((sum, ticket) => sum + ticket.memoryMb, 0);
    const first = (): Waiter | undefined => this.#lines.values().next().value?.[0];

    const due = working() === 0 ? first() : undefined;
    const roomFor = (waiter: Waiter): number =>
      Math.min(keptMb, memoryMb - used() - (due && due !== waiter ? due.memoryMb : 0));
    const fits = (waiter: Waiter): boolean => (waiter.leastMb ?? waiter.memoryMb) <= roomFor(waiter);
    const short = !this.#inKeptRoom && this.#waiting().find((waiter) => waiter.short && fits(waiter));
    if (short) {
      short.memoryMb = Math.min(short.memoryMb, roomFor(short));
      this.#inKeptRoom = short;
      this.#start(short);
    }
    while (working() < slots) {
      const next = first();
      if (!next) return;
      const needed = used() + next.memoryMb;
      if (working() > 0 && needed > memoryMb - keptMb) return;
      if (this.#inKeptRoom && needed + this.#inKeptRoom.memoryMb > memoryMb) return;
      this.#running.add(next);
      this.#start(next);
    }
  }

  #start(waiter: Waiter): void {
    this.#remove(waiter);
    this.#sendToBack(waiter.requester);
    waiter.admit();
  }

  #remove(waiter: Waiter): void {
    const rest = this.#lines.get(waiter.requester)?.filter((other) => other !== waiter) ?? [];
    if (rest.length > 0) this.#lines.set(waiter.requester, rest);
    else this.#lines.delete(waiter.requester);
  }

  #sendToBack(requester: number): void {
    const line = this.#lines.get(requester);
    this.#lines.delete(requester);
    if (line) this.#lines.set(requester, line);
  }
}
