import { withDeadline } from '../../../base/deadline.ts';
import { download, type Wanted } from '../../../base/net/download.ts';
import type { Network } from '../../../base/net/network.ts';

/** Of any type, since storage services call a picture `application/octet-stream`. */
const A_PICTURE: Wanted = { accept: 'image/png, image/jpeg, image/webp, */*;q=0.1', maxBytes: 9 * 1024 ** 2 };
const TIMEOUT_MS = 60_000;

/** A picture that a service left at a link. It is fetched like a page (rule D7), and so without the key. */
export async function fetchPicture(link: string, network: Network, cancel: AbortSignal): Promise<Buffer> {
  const { bytes, cut } = await withDeadline(TIMEOUT_MS, cancel, (signal) =>
    download(new URL(link), A_PICTURE, network, signal),
  );
  if (cut) throw new Error(`> ${A_PICTURE.maxBytes} B`);
  return bytes;
}
