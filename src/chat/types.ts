import type { Language, Phrase } from '../base/phrase.ts';
import type { AttachmentKind, ChannelName, ChatAddress, GroupRole, OutgoingFile } from './channel.ts';

/** One human on one channel, under all of their addresses. */
export interface Person {
  readonly id: number;
  readonly channel: ChannelName;
  /** The name they gave themselves. */
  readonly name: string | undefined;
  readonly phone: string | undefined;
  /** An owner by `/claim`. */
  readonly hasClaimed?: true | undefined;
}

export interface Chat extends ChatAddress {
  readonly id: number;
  readonly channel: ChannelName;
  readonly name: string | undefined;
}

/** The person whom the channel authenticated, and where they spoke. No argument of an action can name another. */
export interface Actor {
  readonly person: Person;
  readonly chat: Chat;
  readonly isOwner: boolean;
}

export interface Attachment {
  /** Means nothing outside its chat: `Attachments` checks that. */
  readonly id: number;
  readonly kind: AttachmentKind;
  readonly mime: string;
  readonly name: string | undefined;
}

/** A stored message. */
export interface Message {
  readonly id: number;
  readonly chatId: number;
  /** Undefined for the bot's own. */
  readonly sender: Person | undefined;
  /** The bot's own message, in the model's words. Its others may hold whatever a member's program printed. */
  readonly byModel: boolean;
  /** A reminder made it in its sender's name, so the words may be the model's. */
  readonly scheduled: boolean;
  readonly sentAt: number;
  readonly text: string;
  readonly mentions: readonly { readonly token: string; readonly person: Person }[];
  readonly attachment: Attachment | undefined;
  readonly quote: { readonly text: string; readonly attachment: Attachment | undefined } | undefined;
}

export interface Reply {
  /** People whom code wants to mention. When given, the model's own `@Name`s mention nobody. */
  readonly mentions?: Message['mentions'];
  readonly mentionsEveryone?: boolean;
  readonly text: string;
  readonly byModel: boolean;
  /** Lines from `Turn.announce`, sent after the text exactly as they are. */
  readonly announcements?: readonly string[];
  /** What history keeps of them. By default all. */
  readonly rememberedAnnouncements?: readonly string[];
}

/** Declares something that a feature keeps for the length of a turn, by making its first value. */
export type Slot<Value extends object> = () => Value;

/** What a turn's own person has asked in its chat since. Never a command, and never a scheduled request. */
export interface FollowUps {
  areWaiting(): boolean;
  /** Oldest first. The turn's reply is then theirs too, and they get no turn of their own. */
  take(signal: AbortSignal): Promise<Message[]>;
  /** Before anything is done that those taken so far may have caused. */
  markActedOn(): void;
}

/** The handling of one message, by a command or by the AI. One turn has one actor. */
export interface Turn {
  readonly actor: Actor;
  readonly request: Message;
  readonly language: Language;
  /** Aborts when the turn is cancelled or out of time. */
  readonly signal: AbortSignal;
  /** When the request began to wait for this turn. */
  readonly queuedAt: number;
  /** Lets other chats' turns have this one's slot while it waits for something other than the AI. */
  aside<T>(wait: () => Promise<T>): Promise<T>;
  /** From now on, the other people in this chat do not wait for this turn. */
  letOthersBegin(): void;
  readonly followUps: FollowUps;
  /** Resolves when its work is over, however that went. */
  readonly ended: Promise<void>;
  /** Adds a line to the end of the reply, whatever the model chooses to say. A function is asked when the turn ends. History keeps `remembered` in its place. */
  announce(line: Phrase | (() => Phrase | undefined), remembered?: Phrase): void;
  sendFile(file: OutgoingFile): Promise<void>;
  /** This turn's value of the slot, to read and to change. Copies of the turn share it. */
  state<Value extends object>(slot: Slot<Value>): Value;
}

/** Asks the channel for someone's role in a group, each time anew unless it `mayBeStale`. */
export type RoleLookup = (person: Person, group: Chat, mayBeStale?: boolean) => Promise<GroupRole>;
