import type { Image } from '../actions/action.ts';
import type { Attachments } from '../chat/attachments.ts';
import type { Attachment, Chat, Message, Turn } from '../chat/types.ts';
import { Refusal } from '../errors.ts';
import { photoPhrases } from '../i18n/photos.ts';

/** In base64 that is 4 MB, which every provider takes. */
const MAX_MB = 3;
const MAX_UNASKED = 4;
const JUST_BEFORE = { messages: 5, ms: 10 * 60_000 };
/** The sender declares a type, and providers reject a wrong one, so the first bytes decide. */
const SIGNATURES: readonly (readonly [mime: string, hex: RegExp])[] = [
  ['image/jpeg', /^ffd8ff/],
  ['image/png', /^89504e47/],
  ['image/gif', /^47494638/],
  ['image/webp', /^52494646.{8}57454250/],
];

export interface Seen {
  readonly images: readonly Image[];
  /** For the model: which photos these are, and which could not be opened. */
  readonly notes: readonly string[];
}

/** A chat's photos, as the model gets them. */
export class Photos {
  constructor(private readonly attachments: Attachments) {}

  async open(chat: Chat, attachment: Attachment): Promise<Image> {
    if (!isPicture(attachment)) throw new Refusal(photoPhrases.notAPhoto);
    const bytes = await this.attachments.read(chat, attachment);
    const [mime] = SIGNATURES.find(([, signature]) => signature.test(bytes.toString('hex', 0, 12))) ?? [];
    if (!mime) throw new Refusal(photoPhrases.notAPhoto);
    if (bytes.length > MAX_MB * 1024 * 1024) throw new Refusal(photoPhrases.tooLarge(MAX_MB));
    return { mime, bytes };
  }

  /** The request's own photo, the one it quotes, and those sent just before it. */
  async forRequest({ actor: { chat }, request }: Turn, history: readonly Message[]): Promise<Seen> {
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
        seen.images.push(await this.open(chat, attachment));
        seen.notes.push(`Photo #${attachment.id} is attached.`);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        seen.notes.push(`Photo #${attachment.id} cannot be shown: ${error.phrase.en}`);
      }
    }
    return seen;
  }
}

function isPicture(attachment: Attachment | undefined): attachment is Attachment {
  return attachment !== undefined && (attachment.kind === 'image' || attachment.mime.startsWith('image/'));
}
