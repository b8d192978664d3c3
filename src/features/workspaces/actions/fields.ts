import * as v from 'valibot';
import { parsePath, type SafePath } from '../../../base/fence/path.ts';
import { MEGABYTE } from '../limits.ts';
import { MANAGERS } from '../packages/types.ts';

const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
const count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e9));
const path = v.optional(text(4096));
const [old, replacement] = [text(65_536), text(MEGABYTE)];

/**
 * The arguments of the one flat tool, from which each verb builds its own input. Every request to the model pays for
 * the descriptions, so only what a name does not tell has one.
 */
export const FIELDS = {
  name: v.optional(v.pipe(text(200), v.description('new, use'))),
  group: v.optional(v.pipe(v.boolean(), v.description('new, by admins'))),
  path,
  content: v.optional(text(MEGABYTE)),
  publish: v.optional(v.pipe(v.boolean(), v.description('after write'))),
  old: v.optional(old),
  new: v.optional(replacement),
  edits: v.optional(
    v.pipe(v.array(v.object({ old, new: replacement, path: v.nullish(v.unwrap(path)) })), v.maxLength(32)),
  ),
  text: v.optional(v.pipe(text(65_536), v.description('find'))),
  lines: v.optional(v.pipe(text(40), v.description('read: 10-40'))),
  page: v.optional(count),
  to: path,
  args: v.optional(v.pipe(v.array(text(4096)), v.maxLength(64))),
  stdin: v.optional(text(MEGABYTE)),
  attachment: v.optional(v.pipe(count, v.description('import, run: saves chat file #N by its name'))),
  send: v.optional(v.pipe(v.array(text(4096)), v.maxLength(16), v.description('run: files to post after'))),
  entry: v.optional(v.pipe(count, v.description('undo'))),
  people: v.optional(v.pipe(v.array(text(200)), v.maxLength(256))),
  manager: v.optional(v.picklist(MANAGERS)),
  packages: v.optional(v.pipe(v.array(text(300)), v.maxLength(32))),
};

export type Fields = v.InferOutput<v.ObjectSchema<typeof FIELDS, undefined>>;

export const filled = (schema: v.GenericSchema<string>): v.GenericSchema<string> => v.pipe(schema, v.nonEmpty());

export const PATH = v.pipe(filled(v.unwrap(FIELDS.path)), v.transform(parsePath));
/** Models send 0 for a number that they mean to leave out. */
export const PAGE = v.pipe(v.optional(v.unwrap(FIELDS.page), 0), v.toMinValue(1));

/** Whether a file of a survey is `place` or lies in it. */
export function isWithin(file: string, place: SafePath): boolean {
  return place.length === 0 || `${file}/`.startsWith(`${place.join('/')}/`);
}
