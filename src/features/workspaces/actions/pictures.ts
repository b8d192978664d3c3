import { Refusal } from '../../../base/errors.ts';
import { type SafePath, showPath } from '../../../base/fence/path.ts';
import type { Phrase } from '../../../base/phrase.ts';
import { formatOf, PHOTO_FORMATS } from '../../../base/picture-formats.ts';
import { formatSize } from '../../../base/size.ts';
import type { OutgoingFile } from '../../../chat/channel.ts';
import { MAX_FILE_MB, MEGABYTE } from '../limits.ts';
import { picturePhrases } from '../phrases/transfer.ts';
import type { Context } from './verb.ts';

const SVG = /\.svg$/i;
const MAX_SVG_MB = 8;

function checkSize(name: string, size: number): void {
  const limitMb = SVG.test(name) ? MAX_SVG_MB : MAX_FILE_MB;
  if (size > limitMb * MEGABYTE) throw new Refusal(picturePhrases.tooLarge(name, formatSize(size), limitMb));
}

/** Phones cannot show an SVG, so it is drawn. Any other file stays as it is. */
export async function forPhones(file: OutgoingFile, { pictures, call }: Context): Promise<OutgoingFile> {
  const { name, bytes } = file;
  if (!SVG.test(name)) return file;
  checkSize(name, bytes.length);
  return { name: name.replace(SVG, '.png'), mime: 'image/png', bytes: await pictures.svg(bytes, 'png', call.turn) };
}

export function isPicture(name: string, start: Buffer): boolean {
  return SVG.test(name) || PHOTO_FORMATS.includes(formatOf(start));
}

/** Shows the model a picture in the workspace. As with a chat's photos, it gets a small copy without metadata. */
export function lookAt(
  id: string,
  path: SafePath,
  { call, workspaces, transfers, pictures }: Context,
): Promise<Phrase> {
  const name = showPath(path);
  const isSvg = SVG.test(name);
  async function look(): Promise<Phrase> {
    const files = workspaces.files(id);
    const { size } = files.read(path, 0, 0);
    checkSize(name, size);
    const { bytes } = files.read(path, 0, size);
    const parts = isSvg ? [await pictures.svg(bytes, 'jpeg', call.turn)] : await pictures.photo(bytes, call.turn);
    for (const part of parts) call.show({ mime: 'image/jpeg', bytes: part });
    return picturePhrases.shown(name, isSvg);
  }
  return workspaces.view(id, call.turn, () => transfers.add(look));
}
