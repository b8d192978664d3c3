import { createHash, randomInt } from 'node:crypto';
import { isToken } from '../base/config/token.ts';
import { RateLimit } from './flood-guards.ts';
import { ownerPhrases } from './phrases/owners.ts';
import { parseCommand } from './route.ts';
import type { Stores } from './stores.ts';
import type { Chat, Person } from './types.ts';

export const CLAIM_NAMES = ['claim', 'klaim'] as const;

/** Without look-alikes. Twelve of them are 59 bits. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';
const TRIES_PER_MINUTE = 5;
/** In a lookahead, so that a word before the code cannot swallow its start. */
const CODE_SHAPE = /(?<![a-z\d])(?=([a-z\d]{4}(?:[\s\p{Pd}]?[a-z\d]{4}){2}))/giu;
const HIDDEN = '••••';

const bare = (typed: string): string => typed.toUpperCase().replace(/[^A-Z\d]/g, '');
const digest = (typed: string): string => createHash('sha256').update(bare(typed)).digest('hex');

/** The code that makes its sender an owner. It lives in memory only, and is taken out of messages before they are stored. */
export class Claims {
  #code: string | undefined;
  readonly #issued = new Set<string>();
  readonly #tries = new RateLimit();

  constructor(private readonly parts: Stores) {}

  /** For the operator's eyes only. There is none to guess until they have asked for it. */
  code(): string {
    const four = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
    this.#code ??= `${four()}-${four()}-${four()}`;
    this.#issued.add(digest(this.#code));
    return this.#code;
  }

  /** Acts on a typed `/claim`. That comes before admission, which then lets the new owner in. */
  redeem(chat: Chat, person: Person, text: string): void {
    const { log, owners, audit, channels } = this.parts;
    const offered = offerIn(text);
    if (!offered || channels.get(chat.channel)?.isOperatorsOwn) return;
    if (this.#tries.take(person.id, TRIES_PER_MINUTE, Date.now()) > 0) return;
    if (!this.#code || !isToken(bare(offered), bare(this.#code))) {
      log.info(ownerPhrases.wrongCode(person));
      return;
    }
    owners.setClaimed(person, true);
    audit.record({ person, chat, isOwner: true }, 'done', { action: 'claim', detail: ownerPhrases.becameOwner });
    this.#code = undefined;
    log.warn(ownerPhrases.claimed(person));
  }

  /** The text without any code. One that a group has seen stops working. */
  conceal(chat: Chat, text: string): string {
    const shapes = this.#issued.size > 0 ? Array.from(text.matchAll(CODE_SHAPE), ([, shape = '']) => shape) : [];
    const codes = [...new Set(shapes)].filter((shape) => this.#issued.has(digest(shape)));
    const live = this.#code && digest(this.#code);
    if (chat.kind === 'group' && codes.some((code) => digest(code) === live)) {
      this.#code = undefined;
      this.parts.log.warn(ownerPhrases.exposed);
    }
    // A mistyped code gives away most of the right one.
    if (offerIn(text)) return `/${CLAIM_NAMES[0]} ${HIDDEN}`;
    return codes.reduce((rest, code) => rest.replaceAll(code, HIDDEN), text);
  }
}

function offerIn(text: string): string | undefined {
  const line = parseCommand(text);
  return CLAIM_NAMES.some((name) => name === line?.name) ? line?.rest : undefined;
}
