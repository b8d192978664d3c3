export interface Capped {
  readonly bytes: Buffer;
  /** There was more. */
  readonly cut: boolean;
}

/** The start of a stream. Leaving the loop early closes it. */
export async function readCapped(
  stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  most: number,
): Promise<Capped> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > most) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, most)), cut: size > most };
}
