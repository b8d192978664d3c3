/** Names in one path, the file's included. */
export const MAX_DEPTH = 32;
export const MAX_PATH_LENGTH = 512;
export const MAX_NAME_BYTES = 255;
/** Files and folders in one workspace. */
export const MAX_ENTRIES = 10_000;
