import type { Verb } from '../verb.ts';
import { deleteWorkspace } from './delete.ts';
import { edit } from './edit.ts';
import { files } from './files.ts';
import { history } from './history.ts';
import { importFile } from './import.ts';
import { info } from './info.ts';
import { install } from './install.ts';
import { list } from './list.ts';
import { mv } from './mv.ts';
import { create } from './new.ts';
import { publish } from './publish.ts';
import { read } from './read.ts';
import { restore } from './restore.ts';
import { rm } from './rm.ts';
import { run } from './run.ts';
import { send } from './send.ts';
import { share } from './share.ts';
import { undo } from './undo.ts';
import { unpublish } from './unpublish.ts';
import { unshare } from './unshare.ts';
import { use } from './use.ts';
import { write } from './write.ts';
import { zip } from './zip.ts';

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
