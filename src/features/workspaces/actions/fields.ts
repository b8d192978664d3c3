import * as v from 'valibot';
import { parsePath } from '../../../base/fence/path.ts';
import { MEGABYTE } from '../limits.ts';
import { MANAGERS } from '../packages/types.ts';

/** The arguments of the one flat tool, from which each verb builds its own input. The descriptions are for the model. */
export const FIELDS = {
  name: v.optional(v.pipe(v.string(), v.maxLength(200), v.description('Workspace name, for new and use'))),
  group: v.optional(v.pipe(v.boolean(), v.description('new: owned by the group (admins only)'))),
  path: v.optional(v.pipe(v.string(), v.maxLength(4096), v.description('Relative path, such as index.html'))),
  content: v.optional(v.pipe(v.string(), v.maxLength(MEGABYTE), v.description('write: the whole file'))),
  old: v.optional(v.pipe(v.string(), v.maxLength(65_536), v.description('edit: exact text that occurs once'))),
  new: v.optional(v.pipe(v.string(), v.maxLength(MEGABYTE), v.description('edit: its replacement'))),
  to: v.optional(v.pipe(v.string(), v.maxLength(4096), v.description('mv: new path'))),
  page: v.optional(
    v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e9), v.description('read, files: page number, from 1')),
  ),
  args: v.optional(
    v.pipe(v.array(v.pipe(v.string(), v.maxLength(4096))), v.maxLength(64), v.description('run: arguments')),
  ),
  stdin: v.optional(v.pipe(v.string(), v.maxLength(MEGABYTE), v.description('run: standard input'))),
  entry: v.optional(
    v.pipe(v.number(), v.integer(), v.minValue(0), v.description('undo: number in history; default the last change')),
  ),
  people: v.optional(
    v.pipe(
      v.array(v.pipe(v.string(), v.maxLength(200))),
      v.maxLength(256),
      v.description('share, unshare: which @mentioned names; default all'),
    ),
  ),
  attachment: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.description('import: 12 for file #12'))),
  manager: v.optional(v.pipe(v.picklist(MANAGERS), v.description('install: npm for Node.js, pip for Python'))),
  packages: v.optional(
    v.pipe(
      v.array(v.pipe(v.string(), v.maxLength(300))),
      v.maxLength(32),
      v.description('install: such as dayjs@1 or sympy==1.13'),
    ),
  ),
};

export type Fields = v.InferOutput<v.ObjectSchema<typeof FIELDS, undefined>>;

export const filled = (text: v.GenericSchema<string>): v.GenericSchema<string> => v.pipe(text, v.nonEmpty());

export const PATH = v.pipe(filled(v.unwrap(FIELDS.path)), v.transform(parsePath));
/** Models send 0 for a number that they mean to leave out. */
export const PAGE = v.pipe(v.optional(v.unwrap(FIELDS.page), 0), v.toMinValue(1));
