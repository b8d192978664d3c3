/** The sender declares a type, so the first bytes decide. */
const SIGNATURES = {
  jpeg: /^ffd8ff/,
  png: /^89504e47/,
  gif: /^47494638/,
  webp: /^52494646.{8}57454250/,
  // HEIC and AVIF photos are in the same kind of container.
  mov: /^.{8}66747970(?!686569|6d6966|617669)/,
  matroska: /^1a45dfa3/,
};

export type Format = keyof typeof SIGNATURES;

export const PHOTO_FORMATS: readonly (Format | undefined)[] = ['jpeg', 'png', 'gif', 'webp'];

export function formatOf(bytes: Buffer): Format | undefined {
  const start = bytes.toString('hex', 0, 12);
  return (Object.keys(SIGNATURES) as Format[]).find((format) => SIGNATURES[format].test(start));
}
