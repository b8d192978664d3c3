import { randomBytes } from 'node:crypto';
import { type BinaryNode, getAllBinaryNodeChildren, getBinaryNodeChildBuffer } from '@whiskeysockets/baileys';

export const SERVER_JID = 's.whatsapp.net';
export const STATUS_JID = 'status@broadcast';

export type Attributes = Record<string, string | number | undefined>;

/** Undefined attributes are left out. */
export function node(tag: string, attrs: Attributes = {}, content?: BinaryNode['content']): BinaryNode {
  const present = Object.entries(attrs).filter(([, value]) => value !== undefined);
  return { tag, attrs: Object.fromEntries(present.map(([name, value]) => [name, String(value)])), content };
}

export const newId = (): string => randomBytes(10).toString('hex').toUpperCase();

export const unixNow = (): number => Math.floor(Date.now() / 1000);

export const firstChild = (parent: BinaryNode): BinaryNode | undefined => getAllBinaryNodeChildren(parent)[0];

export function required<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`The WhatsApp test server has no ${what}.`);
  return value;
}

export function childBytes(parent: BinaryNode | undefined, tag: string): Buffer {
  return Buffer.from(required(getBinaryNodeChildBuffer(parent, tag), `<${tag}> in the bot's <${parent?.tag}>`));
}

export function notification(type: string, content: BinaryNode[], attrs: Attributes = {}): BinaryNode {
  return node('notification', { from: SERVER_JID, type, id: newId(), t: unixNow(), ...attrs }, content);
}

export const iqError = (code: number, text: string): BinaryNode => node('error', { code, text });

/** Two of the codes are not sent as a number alone. */
export function streamError(code: number): BinaryNode {
  if (code === 440) return node('stream:error', {}, [node('conflict', { type: 'replaced' })]);
  if (code === 401) return node('stream:error', { code }, [node('conflict', { type: 'device_removed' })]);
  return node('stream:error', { code });
}

export const failure = (code: number): BinaryNode => node('failure', { reason: code });
