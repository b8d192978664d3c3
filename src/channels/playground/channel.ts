import { randomUUID } from 'node:crypto';
import type { Albums } from '../../chat/albums.ts';
import type {
  AttachmentKind,
  Channel,
  ChatAddress,
  GroupRole,
  Identity,
  IncomingAttachment,
  IncomingMessage,
  OutgoingContent,
  OutgoingFile,
  OutgoingMessage,
  Poll,
  Vote,
} from '../../chat/channel.ts';

const MENTION = /(?<![\p{L}\p{N}])@([\p{L}\p{N}_-]{1,64})/gu;
const MAX_MENTIONS = 50;
const MAX_UNASKED_PER_CHAT = 20;

export interface PlaygroundMessage {
  readonly from: string;
  readonly text: string;
  readonly group?: string | undefined;
  readonly admin: boolean;
  readonly addressed: boolean;
  readonly file?: OutgoingFile | undefined;
  /** For a scene that is set in the past. */
  readonly sentAt?: number | undefined;
  /** An album, after `file` if there is one. The text is the first one's caption. */
  readonly files?: readonly OutgoingFile[] | undefined;
}

export interface PlaygroundVote extends Pick<PlaygroundMessage, 'from' | 'group'> {
  /** Options' numbers, from 1. None withdraws the vote. */
  readonly vote: readonly number[];
  /** The poll's id. Without it, the chat's newest. */
  readonly poll?: string | undefined;
}

export type PlaygroundReply = OutgoingContent & {
  readonly poll?: Pick<Poll, 'options' | 'multiple'> & { readonly id: string };
};

/** A channel without a phone: made-up people and groups, through the real pipeline. */
export class Playground implements Channel {
  readonly isOperatorsOwn = true;
  readonly isOnline = true;
  readonly #admins = new Set<string>();
  readonly #repliesByRequest = new Map<string, PlaygroundReply[]>();
  readonly #unaskedByChat = new Map<string, PlaygroundReply[]>();

  /** `deliver` resolves when the message's turn has ended. */
  constructor(
    private readonly deliver: (message: IncomingMessage) => Promise<void>,
    private readonly albums: Pick<Albums, 'announce'>,
    private readonly cast: (vote: Vote) => void,
  ) {}

  /** Returns the replies, after whatever the bot said in this chat while nobody was waiting. */
  async say({
    from,
    text,
    group,
    admin,
    addressed,
    file,
    files = [],
    sentAt,
  }: PlaygroundMessage): Promise<PlaygroundReply[]> {
    const chat = chatOf(from, group);
    const slot = seatKey(chat.address, addressOf(from));
    if (group && admin) this.#admins.add(slot);
    else if (group) this.#admins.delete(slot);

    const id = this.newMessageId();
    const replies: PlaygroundReply[] = [];
    this.#repliesByRequest.set(id, replies);
    const attachments = [...(file ? [file] : []), ...files].map(attachmentOf);
    const album = attachments.length > 1 ? this.newMessageId() : undefined;
    if (album) this.albums.announce(album, attachments.length);
    const shared = { chat, sender: identityOf(from), sentAt: sentAt ?? Date.now(), album };
    try {
      const answered = this.deliver({
        ...shared,
        id,
        text,
        mentionsBot: addressed,
        mentions: [...text.matchAll(MENTION)]
          .slice(0, MAX_MENTIONS)
          .map(([token]) => ({ token, identity: identityOf(token.slice(1)) })),
        attachment: attachments[0],
      });
      const bare = { ...shared, text: '', mentionsBot: false, mentions: [] };
      const rest = attachments
        .slice(1)
        .map((attachment) => this.deliver({ ...bare, id: this.newMessageId(), attachment }));
      await Promise.all([answered, ...rest]);
    } finally {
      this.#repliesByRequest.delete(id);
    }
    return [...this.#takeUnasked(chat), ...replies];
  }

  /** Returns what the bot said in this chat while nobody was waiting. Throws a `Refusal` if the vote fits no poll. */
  vote({ from, group, vote, poll }: PlaygroundVote): PlaygroundReply[] {
    const chat = chatOf(from, group);
    const now = Date.now();
    const ballot = vote.map((number) => number - 1);
    this.cast({ chat, sender: identityOf(from), sentAt: now, castAt: now, pollId: poll, ballot });
    return this.#takeUnasked(chat);
  }

  newMessageId(): string {
    return randomUUID();
  }

  async send({ id, chat, content, request, poll }: OutgoingMessage): Promise<void> {
    const reply = poll ? { ...content, poll: { id, options: poll.options, multiple: poll.multiple } } : content;
    const replies = request && this.#repliesByRequest.get(request.id);
    if (replies) {
      replies.push(reply);
      return;
    }
    const unasked = [...(this.#unaskedByChat.get(chatKey(chat)) ?? []), reply];
    this.#unaskedByChat.set(chatKey(chat), unasked.slice(-MAX_UNASKED_PER_CHAT));
  }

  showTyping(): () => void {
    return () => undefined;
  }

  /** Nobody leaves a playground group, so everyone is at least a member. */
  async roleIn(groupAddress: string, addresses: readonly string[]): Promise<GroupRole> {
    return addresses.some((address) => this.#admins.has(seatKey(groupAddress, address))) ? 'admin' : 'member';
  }

  download(): never {
    throw new Error('Playground files arrive whole and have no source');
  }

  #takeUnasked(chat: ChatAddress): PlaygroundReply[] {
    const unasked = this.#unaskedByChat.get(chatKey(chat)) ?? [];
    this.#unaskedByChat.delete(chatKey(chat));
    return unasked;
  }
}

function chatOf(from: string, group: string | undefined): IncomingMessage['chat'] {
  return { kind: group ? 'group' : 'private', address: addressOf(group ?? from), name: group };
}

function addressOf(name: string): string {
  return name.toLowerCase();
}

function identityOf(name: string): Identity {
  return { addresses: [addressOf(name)], name };
}

function chatKey({ kind, address }: ChatAddress): string {
  return `${kind}:${address}`;
}

function seatKey(group: string, person: string): string {
  return JSON.stringify([group, person]);
}

function attachmentOf({ mime, name, bytes }: OutgoingFile): IncomingAttachment {
  return { kind: kindOf(mime), mime, name, content: bytes };
}

function kindOf(mime: string): AttachmentKind {
  return (['image', 'video', 'audio'] as const).find((kind) => mime.startsWith(`${kind}/`)) ?? 'document';
}
