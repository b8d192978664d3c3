import { MEGABYTE } from '../limits.ts';

/** One file that is unpacked or sent, a zip included. Each is held in memory whole. */
export const MAX_FILE_MB = 32;
export const MAX_FILE_BYTES = MAX_FILE_MB * MEGABYTE;
/** All the files of one zip. The workspace's quota is usually the lower limit. */
export const MAX_UNPACKED_MB = 200;
