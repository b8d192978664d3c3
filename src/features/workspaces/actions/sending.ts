import { getMimeType, mimes } from 'hono/utils/mime';
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { type SafePath, showPath } from '../../../base/fence/path.ts';
import type { Phrase } from '../../../base/phrase.ts';
import { formatOf } from '../../../base/picture-formats.ts';
import { formatSize } from '../../../base/size.ts';
import { pack } from '../archive/pack.ts';
import { MAX_FILE_BYTES, MAX_FILE_MB } from '../limits.ts';
import { sendPhrases, transferUsages } from '../phrases/transfer.ts';
import { PATH } from './fields.ts';
import { forPhones } from './pictures.ts';
import { allAs } from './typed.ts';
import { type Context, defineVerb, type Verb } from './verb.ts';

const UNKNOWN_TYPE = 'application/octet-stream';
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const TYPES = {
  ...mimes,
  doc: 'application/msword',
  docx: `${OFFICE}.wordprocessingml.document`,
  m4a: 'audio/mp4',
  md: 'text/markdown',
  ogg: 'audio/ogg',
  ppt: 'application/vnd.ms-powerpoint',
  pptx: `${OFFICE}.presentationml.presentation`,
  py: 'text/x-python',
  // TypeScript here, not a video stream.
  ts: UNKNOWN_TYPE,
  wav: 'audio/wav',
  xls: 'application/vnd.ms-excel',
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
};
const PHOTO_TYPES = ['image/jpeg', 'image/png'];

export const send = defineVerb({
  needs: 'use',
  usage: transferUsages.send,
  input: v.object({ path: PATH }),
  parse: allAs('path'),
  run: ({ path }, context, { id }) => sendFrom(id, path, context),
});

export function sendFrom(id: string, path: SafePath, context: Context): Promise<Phrase> {
  const { call, workspaces, transfers } = context;
  const shown = showPath(path);
  async function sendIt(): Promise<Phrase> {
    const files = workspaces.files(id);
    if (files.kindOf(path) === 'folder') throw new Refusal(sendPhrases.isFolder(shown));
    const { size } = files.read(path, 0, 0);
    if (size === 0) throw new Refusal(sendPhrases.isEmpty(shown));
    if (size > MAX_FILE_BYTES) throw new Refusal(sendPhrases.tooLarge(shown, formatSize(size), MAX_FILE_MB));
    const { bytes } = files.read(path, 0, size);
    await call.turn.sendFile(
      await forPhones({ name: path.at(-1) ?? shown, mime: typeOf(shown, bytes), bytes }, context),
    );
    return sendPhrases.sent(shown, formatSize(size));
  }
  return workspaces.view(id, call.turn, () => transfers.add(sendIt));
}

/** A channel shows these types as a photo, so a file that only has the name of one must not claim them. */
function typeOf(name: string, bytes: Buffer): string {
  const type = getMimeType(name, TYPES)?.split(';', 1)[0] ?? UNKNOWN_TYPE;
  if (!PHOTO_TYPES.includes(type)) return type;
  const actual = `image/${formatOf(bytes)}`;
  return PHOTO_TYPES.includes(actual) ? actual : UNKNOWN_TYPE;
}

export const zip: Verb = {
  needs: 'use',
  usage: transferUsages.zip,

  run(_, { call: { turn }, workspaces, transfers }, { id, name }) {
    async function sendZip(): Promise<Phrase> {
      const { bytes, count } = await pack(workspaces.files(id), name, turn.signal);
      await turn.sendFile({ name: `${name}.zip`, mime: 'application/zip', bytes });
      return sendPhrases.zipped(`${name}.zip`, count, formatSize(bytes.length));
    }
    return workspaces.view(id, turn, () => transfers.add(sendZip));
  },
};
