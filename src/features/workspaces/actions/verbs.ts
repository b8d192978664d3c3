import { create, info, list, use } from './choosing.ts';
import { edit, mv, rm, write } from './editing.ts';
import { importFile } from './importing.ts';
import { files, read } from './reading.ts';
import { install, run } from './running.ts';
import { send, zip } from './sending.ts';
import { publish, share, unpublish, unshare } from './sharing.ts';
import type { Verb } from './verb.ts';
import { deleteWorkspace, history, restore, undo } from './versions.ts';

/** Every verb, in the order of the help. The command, the tool and the permission tests all come from this table. */
export const VERBS = {
  new: create,
  use,
  list,
  info,
  files,
  read,
  write,
  edit,
  mv,
  rm,
  run,
  install,
  import: importFile,
  send,
  zip,
  publish,
  unpublish,
  share,
  unshare,
  history,
  undo,
  delete: deleteWorkspace,
  restore,
} satisfies Record<string, Verb>;

export type VerbName = keyof typeof VERBS;

export const VERB_NAMES = Object.keys(VERBS) as VerbName[];
