import { Curve } from '@whiskeysockets/baileys';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  isEd25519Signature,
  libsignalCurve,
  speedUpSignatures,
} from '../../../../src/channels/whatsapp/patches/signatures.ts';

const curve = libsignalCurve();
const original = curve.verify;
const seed = fc.uint8Array({ minLength: 32, maxLength: 32 });

test("OpenSSL agrees with libsignal's own check, on good signatures and on any flipped bit", () => {
  fc.assert(
    fc.property(seed, fc.uint8Array({ minLength: 1 }), fc.nat(2), fc.nat(), (secret, message, part, bit) => {
      const keys = curve.generateKeyPair(secret);
      const signed = [keys.public, message, curve.sign(keys.private, message)];
      expect(isEd25519Signature(...signed)).toBe(true);
      signed[part][(bit >> 3) % signed[part].length] ^= 1 << (bit & 7);
      expect(isEd25519Signature(...signed)).toBe(original(...signed));
    }),
    { seed: 7, numRuns: 40 },
  );
});

test.for([0x00, 0xff])('a key of all %i bytes is refused without an error', (byte) => {
  expect(isEd25519Signature(Buffer.alloc(32, byte), Buffer.from('halo'), Buffer.alloc(64, 1))).toBe(false);
});

test("Baileys' good signatures skip the slow check, and bad ones do not", () => {
  const slow = vi.fn(original);
  curve.verify = slow;
  const keys = Curve.generateKeyPair();
  const signature = Curve.sign(keys.private, Buffer.from('halo'));
  Curve.verify(keys.public, Buffer.from('halo'), signature);
  expect(slow, 'plain Baileys still checks in JavaScript').toHaveBeenCalledOnce();
  slow.mockClear();
  speedUpSignatures();
  Curve.verify(keys.public, Buffer.from('halo'), signature);
  expect(slow).not.toHaveBeenCalled();
  Curve.verify(keys.public, Buffer.from('hola'), signature);
  expect(slow.mock.results).toEqual([{ type: 'return', value: false }]);
});
