import { download, type Wanted } from '../browsing/download.ts';
import type { Network } from '../browsing/network.ts';

/** Of any type, since storage services call a picture `application/octet-stream`. */
const A_PICTURE: Wanted = { accept: 'image/png, image/jpeg, image/webp, */*;q=0.1', maxBytes: 9 * 1024 ** 2 };
const TIMEOUT_MS = 60_000;

/** A picture that a service left at a link. It is fetched like a page (rule D7), and so without the key. */
export async function fetchPicture(link: string, network: Network, signal: AbortSignal): Promise<Buffer> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MS);
  try {
    const { bytes, cut } = await download(
      new URL(link),
      A_PICTURE,
      network,
      AbortSignal.any([signal, deadline.signal]),
    );
    if (cut) throw new Error(`> ${A_PICTURE.maxBytes} B`);
    return bytes;
  } finally {
    clearTimeout(timer);
  }
}
