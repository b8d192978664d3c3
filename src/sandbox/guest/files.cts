// File operations that the sandbox's layers refuse in their usual form, built from ones that they allow.
const fs: typeof import('node:fs') = require('node:fs');
const path: typeof import('node:path') = require('node:path');
const { fileURLToPath }: typeof import('node:url') = require('node:url');

type PathLike = import('node:fs').PathLike;
type CopyOptions = import('node:fs').CopyOptions;

const nameOf = (file: PathLike): string => (file instanceof URL ? fileURLToPath(file) : String(file));
const failure = (code: string, message: string): Error => Object.assign(new Error(message), { code });

/** Yields what the filter says of each entry, which may be a promise, and is sent the answer. */
function* copying(from: string, to: string, options: CopyOptions): Generator<unknown, void, unknown> {
  const { filter, recursive, force = true, errorOnExist } = options;
  if (filter && !(yield filter(from, to))) return;
  if (`${path.resolve(to)}${path.sep}`.startsWith(`${path.resolve(from)}${path.sep}`)) {
    throw failure('ERR_FS_CP_EINVAL', `Cannot copy ${from} into itself`);
  }
  if (fs.statSync(from).isDirectory()) {
    if (!recursive) throw failure('ERR_FS_EISDIR', `${from} is a directory: pass { recursive: true }`);
    fs.mkdirSync(to, { recursive: true });
    for (const name of fs.readdirSync(from)) yield* copying(path.join(from, name), path.join(to, name), options);
  } else if (force || !fs.existsSync(to)) {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.copyFileSync(from, to);
  } else if (errorOnExist) {
    throw failure('ERR_FS_CP_EEXIST', `${to} already exists`);
  }
}

/** Node's own `cp` looks at the folders above the workspace, which the permission model refuses. */
function copySync(from: PathLike, to: PathLike, options: CopyOptions = {}): void {
  const steps = copying(nameOf(from), nameOf(to), options);
  let step = steps.next();
  while (!step.done) step = steps.next(step.value);
}

async function copy(from: PathLike, to: PathLike, options: CopyOptions = {}): Promise<void> {
  const steps = copying(nameOf(from), nameOf(to), options);
  let step = steps.next();
  while (!step.done) step = steps.next(await step.value);
}

/** The first version of Landlock refuses to rename across folders. */
function moveByCopy(from: PathLike, to: PathLike, rename: typeof fs.renameSync): void {
  // A copy beside the target is renamed over it, so the kernel still decides what may be replaced.
  const staged = path.join(path.dirname(nameOf(to)), `.${crypto.randomUUID()}`);
  try {
    copySync(from, staged, { recursive: true });
    rename(staged, to);
  } finally {
    fs.rmSync(staged, { recursive: true, force: true });
  }
  fs.rmSync(from, { recursive: true });
}

export = { copy, copySync, moveByCopy };
