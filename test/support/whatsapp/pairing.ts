import { randomBytes } from 'node:crypto';
import {
  aesDecryptCTR,
  aesDecryptGCM,
  aesEncryptCTR,
  type BinaryNode,
  Curve,
  derivePairingCodeKey,
  hkdf,
  hmacSign,
  proto,
  WA_ADV_ACCOUNT_SIG_PREFIX,
} from '@whiskeysockets/baileys';
import type { Connection } from './connection.ts';
import { botDevice, type Person } from './people.ts';
import { childBytes, newId, node, notification, required, SERVER_JID, unixNow } from './stanzas.ts';
import type { Worker } from './worker.ts';

const QR_CODES = 6;

const request = (content: BinaryNode): BinaryNode =>
  node('iq', { from: SERVER_JID, type: 'set', id: newId(), xmlns: 'md' }, [content]);

/** What the operator's phone does while one unpaired socket waits to be linked. */
export class Pairing {
  readonly connection: Connection;
  /** The bot's `link_code_companion_reg` requests, by stage. */
  readonly stages = new Map<string | undefined, BinaryNode>();
  readonly #bot: Person;
  readonly #account = Curve.generateKeyPair();

  constructor(connection: Connection, bot: Person) {
    this.connection = connection;
    this.#bot = bot;
    const refs = Array.from({ length: QR_CODES }, () => node('ref', {}, Buffer.from(newId())));
    connection.send(request(node('pair-device', {}, refs)));
  }

  scan(qr: string): void {
    const [, noiseKey, , secret] = qr.split(',');
    if (!secret || noiseKey !== this.connection.session.clientKey.toString('base64')) {
      throw new Error('This QR code is not from the socket that waits to be paired.');
    }
    this.#approve(Buffer.from(secret, 'base64'));
  }

  async typeCode(typed: string, worker: Worker): Promise<void> {
    const code = typed.replace('-', '');
    const hello = required(this.stages.get('companion_hello'), 'request for a pairing code');
    if (hello.attrs.jid !== this.#bot.jid) throw new Error(`The code is for ${hello.attrs.jid}, not ${this.#bot.jid}.`);
    const theirs = await unwrap(childBytes(hello, 'link_code_pairing_wrapped_companion_ephemeral_pub'), code);
    const ours = Curve.generateKeyPair();
    const answer = node('link_code_companion_reg', { stage: 'primary_hello' }, [
      node('link_code_pairing_ref', {}, Buffer.from(newId())),
      node('primary_identity_pub', {}, this.#account.public),
      node('link_code_pairing_wrapped_primary_ephemeral_pub', {}, await wrap(ours.public, code)),
    ]);
    this.stages.delete('companion_finish');
    this.connection.send(notification('link_code_companion_reg', [answer]));

    const finish = await worker.until(() => this.stages.get('companion_finish'), 'the bot to answer the pairing code');
    const ephemeralSecret = Curve.sharedKey(ours.private, theirs);
    const bundle = openBundle(childBytes(finish, 'link_code_pairing_wrapped_key_bundle'), ephemeralSecret);
    const identitySecret = Curve.sharedKey(this.#account.private, bundle.subarray(0, 32));
    const material = Buffer.concat([ephemeralSecret, identitySecret, bundle.subarray(64)]);
    this.#approve(Buffer.from(hkdf(material, 32, { info: 'adv_secret' })));
  }

  #approve(secret: Buffer): void {
    const botIdentity = required(this.connection.session.payload.devicePairingData?.eIdent, 'identity key');
    const device = proto.ADVDeviceIdentity.encode({ rawId: 1, keyIndex: 1, timestamp: unixNow() }).finish();
    const signed = Buffer.concat([WA_ADV_ACCOUNT_SIG_PREFIX, device, botIdentity]);
    const details = proto.ADVSignedDeviceIdentity.encode({
      details: device,
      accountSignatureKey: this.#account.public,
      accountSignature: Curve.sign(this.#account.private, signed),
    }).finish();
    const identity = proto.ADVSignedDeviceIdentityHMAC.encode({ details, hmac: hmacSign(details, secret) }).finish();
    const success = node('pair-success', {}, [
      node('device-identity', {}, identity),
      node('device', { jid: botDevice(this.#bot.jid), lid: botDevice(this.#bot.lid) }),
      node('platform', { name: 'android' }),
    ]);
    this.connection.send(request(success));
  }
}

/** A wrapped key is 32 bytes of salt, a 16-byte IV and the key, encrypted with the pairing code. */
async function wrap(key: Uint8Array, code: string): Promise<Buffer> {
  const salt = randomBytes(32);
  const iv = randomBytes(16);
  return Buffer.concat([salt, iv, aesEncryptCTR(key, await derivePairingCodeKey(code, salt), iv)]);
}

async function unwrap(wrapped: Buffer, code: string): Promise<Buffer> {
  const key = await derivePairingCodeKey(code, wrapped.subarray(0, 32));
  return aesDecryptCTR(wrapped.subarray(48), key, wrapped.subarray(32, 48));
}

/** The bundle holds the bot's identity key, the phone's, and 32 random bytes. */
function openBundle(wrapped: Buffer, secret: Uint8Array): Buffer {
  const key = hkdf(secret, 32, { salt: wrapped.subarray(0, 32), info: 'link_code_pairing_key_bundle_encryption_key' });
  try {
    return aesDecryptGCM(wrapped.subarray(44), key, wrapped.subarray(32, 44), Buffer.alloc(0));
  } catch (cause) {
    throw new Error('This is not the pairing code that the bot made.', { cause });
  }
}
