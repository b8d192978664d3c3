import { createHash, timingSafeEqual } from 'node:crypto';

/** Compares digests, so that neither the token's length nor its first difference shows in the time taken. */
export function isToken(offered: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(offered), digest(token));
}
