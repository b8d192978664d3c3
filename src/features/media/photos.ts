import { Refusal } from '../../base/errors.ts';
import type { Image } from '../../chat/actions/action.ts';
import type { Attachments } from '../../chat/attachments.ts';
import type { Attachment, Message, Turn } from '../../chat/types.ts';
import { photoPhrases } from './phrases/photos.ts';
import type { ImageConverter } from './pictures/image-converter.ts';

const MAX_UNASKED = 4;
const JUST_BEFORE = { messages: 5, ms: 10 * 60_000 };
/** Enough for the follow-up questions of a few chats, in a few megabytes. */
const MAX_KEPT = 12;

export interface Seen {
  readonly images: readonly Image[];
  /** For the model: which photos these are, and which could not be opened. */
  readonly notes: readonly string[];
}

/** A chat's photos, as the model gets them: never the original file. */
export class Photos {
  /** By attachment, oldest first. Only in memory, and only for as long as a photo is shown unasked. */
  readonly #converted = new Map<number, Buffer>();

  constructor(
    private readonly attachments: Attachments,
    private readonly imageConverter: ImageConverter,
  ) {}

  async open(turn: Turn, attachment: Attachment): Promise<Image> {
    if (!isPicture(attachment)) throw new Refusal(photoPhrases.notAPhoto);
    // Even for one that is kept, since this is what refuses a photo that is erased or has expired.
    const { id } = attachment;
    const bytes = await this.attachments.withFile(
      turn.actor.chat,
      attachment,
      async (original) => this.#converted.get(id) ?? this.#keep(id, await this.imageConverter.photo(original, turn)),
    );
    return { mime: 'image/jpeg', bytes };
  }

  /** The request's own photo, the one it quotes, and those sent just before it. */
  async forRequest(turn: Turn, history: readonly Message[]): Promise<Seen> {
    const { request } = turn;
    const recent = history.filter(({ id }) => id < request.id).slice(-JUST_BEFORE.messages);
    // A follow-up question is usually about the same photo, so the last answered request counts too.
    const lastButOne = recent.slice(0, -1).findLastIndex(({ byModel }) => byModel);
    const earlier = recent
      .slice(lastButOne + 1)
      .filter(({ sentAt, attachment }) => attachment?.kind === 'image' && request.sentAt - sentAt < JUST_BEFORE.ms);
    const candidates = [...earlier.map(({ attachment }) => attachment), request.quote?.attachment, request.attachment];
    const seen = { images: [] as Image[], notes: [] as string[] };
    for (const attachment of candidates.filter(isPicture).slice(-MAX_UNASKED)) {
      try {
        seen.images.push(await this.open(turn, attachment));
        seen.notes.push(`Photo #${attachment.id} is attached.`);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        seen.notes.push(`Photo #${attachment.id} cannot be shown: ${error.phrase.en}`);
      }
    }
    return seen;
  }

  #keep(id: number, bytes: Buffer): Buffer {
    this.#converted.set(id, bytes);
    for (const old of [...this.#converted.keys()].slice(0, -MAX_KEPT)) this.#converted.delete(old);
    setTimeout(() => this.#converted.delete(id), JUST_BEFORE.ms).unref();
    return bytes;
  }
}

function isPicture(attachment: Attachment | undefined): attachment is Attachment {
  return attachment !== undefined && (attachment.kind === 'image' || attachment.mime.startsWith('image/'));
}
