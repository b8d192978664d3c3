/** Personal workspaces of one person, or workspaces of one group. */
export const MAX_WORKSPACES = 20;
/** Changes and runs of one workspace, the one in progress included. */
export const MAX_WAITING = 8;
export const MEGABYTE = 1024 * 1024;
/** Deleted workspaces of one person or group that can still be brought back. */
export const MAX_DELETED = 20;
export const MAX_CHECKPOINTS = 20;

export const PACKAGE_FOLDERS = ['node_modules', '.python_packages'] as const;

/** Installed packages stay out of checkpoints and archives. */
export function isPackagePath(path: string): boolean {
  return PACKAGE_FOLDERS.some((folder) => path === folder || path.startsWith(`${folder}/`));
}

/** One file that is unpacked or sent, a zip included. Each is held in memory whole. */
export const MAX_FILE_MB = 32;
export const MAX_FILE_BYTES = MAX_FILE_MB * MEGABYTE;
/** All the files of one zip. The workspace's quota is usually the lower limit. */
export const MAX_UNPACKED_MB = 200;
