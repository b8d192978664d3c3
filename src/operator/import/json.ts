import { createReadStream } from 'node:fs';
import { JSONParser } from '@streamparser/json';
import { getBOMEncoding } from 'whatwg-encoding';
import { errorCode, OperatorError } from '../../base/errors.ts';
import { importPhrases as phrases } from './phrases.ts';

/** Of one item, which is held in memory whole. The tokens also bound its nesting. */
const MAX_ITEM_BYTES = 12 * 1024 * 1024;
const MAX_ITEM_TOKENS = 100_000;

/** An item of the long list, or at the end the document, with that list emptied. */
export type Piece = { readonly item: unknown } | { readonly rest: unknown };

/** Streams a file whose one long list is the document itself, or its field `list`. Photos make these files large. */
export async function* readJson(path: string, signal: AbortSignal, list?: string): AsyncGenerator<Piece> {
  // Without a buffer, the parser builds a string one character at a time, at many times its size.
  const parser = new JSONParser({ stringBufferSize: 64 * 1024 });
  const pieces: Piece[] = [];
  let held = { bytes: 0, tokens: 0 };
  parser.onToken = () => {
    held.tokens += 1;
  };
  parser.onValue = ({ value, parent, stack }) => {
    if (stack.length === 0) pieces.push({ rest: value });
    if (!Array.isArray(parent) || stack.length !== (list ? 2 : 1) || stack[1]?.key !== list) return;
    pieces.push({ item: parent.pop() });
    held = { bytes: 0, tokens: 0 };
  };

  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of createReadStream(path, { signal })) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8', { fatal: true });
    held.bytes += chunk.length;
    try {
      parser.write(decoder.decode(chunk, { stream: true }));
    } catch (error) {
      // The parser's own message quotes the file, which is people's chats.
      const isEncoding = errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
      throw new OperatorError(isEncoding ? phrases.causes.encoding : phrases.causes.notJson);
    }
    if (held.bytes > MAX_ITEM_BYTES || held.tokens > MAX_ITEM_TOKENS)
      throw new OperatorError(phrases.causes.entryTooLarge(MAX_ITEM_BYTES));
    yield* pieces.splice(0);
  }
  if (!parser.isEnded) throw new OperatorError(phrases.causes.cutShort);
}
