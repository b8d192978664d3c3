import {
  aesDecryptGCM,
  aesEncryptGCM,
  Curve,
  hkdf,
  type KeyPair,
  NOISE_MODE,
  NOISE_WA_HEADER,
  proto,
  sha256,
} from '@whiskeysockets/baileys';
import { required } from './stanzas.ts';

const EMPTY = Buffer.alloc(0);

export interface ServerIdentity {
  keys: KeyPair;
  certificates: Uint8Array;
}

/** The chain ends in a root of our own. Baileys 7.0.0-rc14 accepts that, as its signature check passes any key. */
export function createServerIdentity(): ServerIdentity {
  const root = Curve.generateKeyPair();
  const intermediate = Curve.generateKeyPair();
  const keys = Curve.generateKeyPair();
  const certificates = proto.CertChain.encode({
    intermediate: certify(intermediate, root, 0),
    leaf: certify(keys, intermediate, 1),
  }).finish();
  return { keys, certificates };
}

function certify(subject: KeyPair, issuer: KeyPair, issuerSerial: number): proto.CertChain.INoiseCertificate {
  const fields = { serial: issuerSerial + 1, issuerSerial, key: subject.public };
  const details = proto.CertChain.NoiseCertificate.Details.encode(fields).finish();
  return { details, signature: Curve.sign(issuer.private, details) };
}

/** AES-GCM with a counter for its nonce. */
export class Cipher {
  readonly #key: Buffer;
  #counter = 0;

  constructor(key: Buffer) {
    this.#key = key;
  }

  encrypt(plain: Uint8Array, associated: Buffer = EMPTY): Buffer {
    return aesEncryptGCM(plain, this.#key, this.#nextNonce(), associated);
  }

  decrypt(sealed: Uint8Array, associated: Buffer = EMPTY): Buffer {
    return aesDecryptGCM(sealed, this.#key, this.#nextNonce(), associated);
  }

  #nextNonce(): Buffer {
    const nonce = Buffer.alloc(12);
    nonce.writeUInt32BE(this.#counter++, 8);
    return nonce;
  }
}

export interface NoiseSession {
  clientKey: Buffer;
  payload: proto.ClientPayload;
  inbound: Cipher;
  outbound: Cipher;
}

/** The responder's half of Noise XX; Baileys' `noise-handler.js` is the other half. */
export class Handshake {
  readonly #identity: ServerIdentity;
  readonly #ephemeral = Curve.generateKeyPair();
  #hash: Buffer = Buffer.from(NOISE_MODE);
  #chainingKey: Buffer = Buffer.from(NOISE_MODE);
  #cipher = new Cipher(EMPTY);

  constructor(identity: ServerIdentity) {
    this.#identity = identity;
  }

  answerHello(frame: Buffer): Uint8Array {
    const theirs = required(proto.HandshakeMessage.decode(frame).clientHello?.ephemeral, 'client hello');
    for (const part of [NOISE_WA_HEADER, theirs, this.#ephemeral.public]) this.#mixHash(part);
    this.#mixKey(this.#ephemeral, theirs);
    const sealedKey = this.#seal(this.#identity.keys.public);
    this.#mixKey(this.#identity.keys, theirs);
    const payload = this.#seal(this.#identity.certificates);
    const serverHello = { ephemeral: this.#ephemeral.public, static: sealedKey, payload };
    return proto.HandshakeMessage.encode({ serverHello }).finish();
  }

  finish(frame: Buffer): NoiseSession {
    const { clientFinish } = proto.HandshakeMessage.decode(frame);
    const clientKey = this.#open(required(clientFinish?.static, 'client key'));
    this.#mixKey(this.#ephemeral, clientKey);
    const payload = proto.ClientPayload.decode(this.#open(required(clientFinish?.payload, 'client payload')));
    const [inbound, outbound] = this.#derive(EMPTY);
    return { clientKey, payload, inbound: new Cipher(inbound), outbound: new Cipher(outbound) };
  }

  #mixHash(data: Uint8Array): void {
    this.#hash = sha256(Buffer.concat([this.#hash, data]));
  }

  #mixKey(ours: KeyPair, theirs: Uint8Array): void {
    const [chainingKey, key] = this.#derive(Curve.sharedKey(ours.private, theirs));
    this.#chainingKey = chainingKey;
    this.#cipher = new Cipher(key);
  }

  #derive(secret: Uint8Array): [Buffer, Buffer] {
    const keys = Buffer.from(hkdf(secret, 64, { salt: this.#chainingKey, info: '' }));
    return [keys.subarray(0, 32), keys.subarray(32)];
  }

  #seal(plain: Uint8Array): Buffer {
    const sealed = this.#cipher.encrypt(plain, this.#hash);
    this.#mixHash(sealed);
    return sealed;
  }

  #open(sealed: Uint8Array): Buffer {
    const plain = this.#cipher.decrypt(sealed, this.#hash);
    this.#mixHash(sealed);
    return plain;
  }
}
