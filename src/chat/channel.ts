// The contract between the bot and a place where people talk. Channels know nothing of AI or workspaces.

export type ChannelName = 'whatsapp' | 'playground' | 'console';

/** Someone as the channel authenticated them. */
export interface Identity {
  /** Every address known to be theirs, the most lasting first. Never taken from what a sender can forge. */
  readonly addresses: readonly string[];
  /** The one of them that never passes to someone else, as a phone number can. */
  readonly account?: string | undefined;
  /** Digits with the country code. */
  readonly phone?: string | undefined;
  /** Chosen by the person, so it proves nothing. */
  readonly name?: string | undefined;
}

export interface ChatAddress {
  readonly kind: 'private' | 'group';
  readonly address: string;
}

export type AttachmentKind = 'image' | 'video' | 'audio' | 'sticker' | 'document';

export interface IncomingAttachment {
  readonly kind: AttachmentKind;
  readonly mime: string;
  readonly name?: string | undefined;
  /** The bytes, or a string that this channel's `download` turns into them. */
  readonly content: Buffer | string;
}

export interface IncomingMessage {
  /** Unique within the chat, and the same when the message is delivered again. */
  readonly id: string;
  readonly chat: ChatAddress & { readonly name?: string | undefined };
  readonly sender: Identity;
  readonly sentAt: number;
  /** Text or caption, without the mentions of the bot. */
  readonly text: string;
  readonly mentionsBot: boolean;
  /** Other people; `token` is how the text spells the mention, such as `@900002`. */
  readonly mentions: readonly { readonly token: string; readonly identity: Identity }[];
  /** Supplied by the sender, who can forge all of it. */
  readonly quote?:
    | {
        readonly id: string;
        readonly fromBot: boolean;
        readonly text: string;
        readonly attachment?: IncomingAttachment | undefined;
      }
    | undefined;
  readonly attachment?: IncomingAttachment | undefined;
  /** What the channel needs to refer to this message later, even after a restart. */
  readonly handle?: string | undefined;
}

export interface OutgoingFile {
  readonly name: string;
  readonly mime: string;
  readonly bytes: Buffer;
}

export type OutgoingContent = { readonly text: string } | { readonly file: OutgoingFile };

export interface OutgoingMessage {
  /** From `newMessageId`. A resend keeps it, so that the recipient sees the message once. */
  readonly id: string;
  readonly chat: ChatAddress;
  readonly content: OutgoingContent;
  /** The message that this one answers. */
  readonly request?: { readonly id: string; readonly handle: string | undefined; readonly text: string } | undefined;
}

/** `unknown`: the channel could not find out. Treat it as a refusal. */
export type GroupRole = 'admin' | 'member' | 'outsider' | 'unknown';

export interface Roster {
  readonly address: string;
  readonly name: string | undefined;
  readonly members: readonly Identity[];
}

/** Who is in the bot's groups. Answers may be cached until the group changes. Both reject when they cannot tell. */
export interface Directory {
  roster(groupAddress: string): Promise<Roster>;
  rosters(): Promise<readonly Roster[]>;
}

/** Why a channel did not pass a message on. */
export type UnreadReason = 'own-message' | 'not-a-chat' | 'nothing-to-read';

export interface Channel {
  /** Present when strangers can reach this channel, so that its people have to be admitted. */
  readonly directory?: Directory;
  /** False while sending would fail; the outbox then keeps its messages until `ChannelListener.online`. */
  readonly isOnline: boolean;
  newMessageId(): string;
  send(message: OutgoingMessage): Promise<void>;
  /** Shows that an answer is being written, until the returned function is called. Never throws. */
  showTyping(chat: ChatAddress): () => void;
  /** The role right now of whoever has one of these addresses. */
  roleIn(groupAddress: string, addresses: readonly string[]): Promise<GroupRole>;
  /** Fetches an attachment. Throws a `Refusal` when it is too large or gone. */
  download(source: string, maxBytes: number): Promise<Buffer>;
}

/** What a channel tells the bot. */
export interface ChannelListener {
  /** Stores the message before it returns. */
  receive(message: IncomingMessage): void;
  ignored(reason: UnreadReason): void;
  online(): void;
}
