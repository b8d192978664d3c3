import { createPublicKey, verify } from 'node:crypto';
import { createRequire } from 'node:module';

type Verify = (publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array) => boolean;

const PRIME = 2n ** 255n - 19n;
const SIGN_BIT = 0x80;

/**
 * Every group message is signed, and libsignal checks that in JavaScript, which is most of the message's cost.
 * This lets OpenSSL accept good signatures. Whatever it does not accept is still judged by libsignal's own code.
 */
export function speedUpSignatures(): void {
  const curve = libsignalCurve();
  const original = curve.verify;
  curve.verify = (...signed) => isEd25519Signature(...signed) || original(...signed);
}

/** The copy of curve25519-js that Baileys' libsignal calls. */
export function libsignalCurve(): { verify: Verify } {
  const baileys = createRequire(import.meta.url).resolve('@whiskeysockets/baileys');
  return createRequire(createRequire(baileys).resolve('libsignal'))('curve25519-js');
}

/** Signal's keys are Montgomery points u. The Ed25519 key is y = (u − 1) / (u + 1), and its sign rides in the signature. */
export function isEd25519Signature(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  const u = BigInt(`0x${Buffer.from(publicKey).reverse().toString('hex')}`) % 2n ** 255n;
  const y = ((u + PRIME - 1n) * inverse(u + 1n)) % PRIME;
  const edwards = Buffer.from(y.toString(16).padStart(64, '0'), 'hex').reverse();
  const plain = Buffer.from(signature);
  const last = plain.readUInt8(63);
  edwards.writeUInt8(edwards.readUInt8(31) | (last & SIGN_BIT), 31);
  plain.writeUInt8(last & ~SIGN_BIT, 63);
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: edwards.toString('base64url') } });
  return verify(null, message, key, plain);
}

/** By Fermat's little theorem. The numbers are public, so the time taken may vary. */
function inverse(value: bigint): bigint {
  let result = 1n;
  for (let [base, exponent] = [value % PRIME, PRIME - 2n]; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = (result * base) % PRIME;
    base = (base * base) % PRIME;
  }
  return result;
}
