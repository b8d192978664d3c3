/**
 * A WhatsApp server on loopback, which unmodified Baileys talks to from this process or another. It is built from
 * Baileys' own codecs, so it cannot prove what the real service accepts.
 *
 *   const wa = await startWhatsAppServer();      // start the bot with `wa.env`
 *   const ana = wa.addPerson({ name: 'Ana' });
 *   const group = wa.addGroup({ subject: 'Lab', admins: [ana] });
 *   await wa.typeCode(code);                     // or `wa.scan(qr)`; the code is for `wa.bot.phone`
 *   await wa.waitUntilOnline();
 *   await wa.say(ana, group, 'hello', { mentionBot: true });
 *   await wa.say(ana, undefined, await wa.media.image(bytes, { fault: 'cut' }));
 *   const reply = await wa.nextSent(({ text }) => text.includes('http'));
 *   await wa.close();
 *
 * Stanzas wait while the bot is away, and come again as backlog until it acknowledges them. Phones ask for and answer
 * Signal retries. An error inside the server fails every wait, and `close`. Each member of `WhatsAppServer` is
 * described below; see also `SayOptions`, `Said`, `Sent`, `Group`, `Media` and `Faults`.
 */
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import type { BinaryNode, proto } from '@whiskeysockets/baileys';
import { WebSocketServer } from 'ws';
import { createCertificate } from './certificate.ts';
import { FromBot, type Sent } from './from-bot.ts';
import { Gateway, type Presence } from './gateway.ts';
import { Group, type GroupOptions } from './groups.ts';
import { Link, type Registration } from './link.ts';
import { Mailbox } from './mailbox.ts';
import { Media } from './media.ts';
import type { Pairing } from './pairing.ts';
import { People, type Person } from './people.ts';
import { quietLibsignal } from './quiet.ts';
import { failure, newId, node, STATUS_JID, streamError, unixNow } from './stanzas.ts';
import { type Said, type SayOptions, ToBot } from './to-bot.ts';
import { Tokens } from './tokens.ts';
import { Worker } from './worker.ts';
import type { Faults, World } from './world.ts';

export { node, notification } from './stanzas.ts';
export type { Group, Person, Said, Sent };

export interface WhatsAppServer {
  env: Record<'WA_ENABLED' | 'WA_SOCKET_URL' | 'WA_WEB_VERSION' | 'WA_MEDIA_URL' | 'NODE_EXTRA_CA_CERTS', string>;
  /** Lets a bot in this process upload, where NODE_EXTRA_CA_CERTS would come too late. Lasts until `close`. */
  trustInProcess(): void;
  bot: Person;
  addPerson(person: { name: string; phone?: string }): Person;
  addGroup(options: GroupOptions): Group;
  media: Media;

  /** Both resolve once the bot has signed the pairing and been told to restart. */
  scan(qr: string): Promise<void>;
  typeCode(code: string): Promise<void>;
  /** Once the bot is paired. Another server that is started with it accepts the same login. */
  readonly registration: Registration | undefined;
  readonly online: boolean;
  readonly logins: number;
  /** The web version announced by each socket, whether or not it got in. */
  versions: string[];
  /** After a restart, pass the login to wait for: a killed bot's socket takes a moment to close. */
  waitUntilOnline(logins?: number, timeoutMs?: number): Promise<void>;

  /** Without a group, it is a private message. Resolves when it is sent or queued. */
  say(from: Person, group: Group | undefined, content: string | proto.IMessage, options?: SayOptions): Promise<Said>;
  /** First waits for what is unacknowledged: a receipt does not say which copy it is for. */
  redeliver(id: string, options?: { sameCiphertext?: boolean }): Promise<void>;
  /** A status that the bot has no key for, in either form. Returns its id. */
  postStatus(from: Person, tag: 'status' | 'message'): string;
  /** Fifty minutes pass: the stream is closed if a `<status>` is unanswered. True if it was. */
  passStatusDeadline(): boolean;
  /** See `faults.requireToken`. The timestamp is in seconds. */
  giveToken(from: Person, timestamp?: number): void;
  /** The bot's phone shares `salt`, from which the bot can derive a token for anybody. */
  shareSalt(): Promise<Said>;
  salt: Buffer;
  /** How many stanzas the bot has yet to acknowledge. */
  readonly pending: number;
  waitUntilDelivered(timeoutMs?: number): Promise<void>;

  /** Every message of the bot's, in order. One that it sent twice is here twice, with the same id. */
  sent: Sent[];
  /** The oldest match that no earlier call has returned, even if it came before this call. */
  nextSent(matches?: (sent: Sent) => unknown, timeoutMs?: number): Promise<Sent>;
  rejected: FromBot['rejected'];
  unreadable: FromBot['unreadable'];
  presences: Presence[];
  /** Every stanza from the bot. */
  received: BinaryNode[];
  /** Queries for one group's metadata, summed over all groups. */
  readonly metadataQueries: number;
  /** Waits for any other state of the server's. */
  until: Worker['until'];

  faults: Faults;
  /** These four act on the bot's latest socket. */
  disconnect(code: number, via?: 'stream:error' | 'failure'): void;
  dropSocket(): void;
  goDeaf(): void;
  sendNode(stanza: BinaryNode): void;
  /** The operator removes the device on the phone: 401 now, and at every login until the bot is paired again. */
  unlink(): void;
  close(): Promise<void>;
}

export async function startWhatsAppServer({
  botPhone = '6281100000000',
  registration,
}: {
  botPhone?: string;
  registration?: Registration;
} = {}): Promise<WhatsAppServer> {
  const certificate = await createCertificate();
  const plain = http.createServer();
  const secure = https.createServer({ key: certificate.key, cert: certificate.cert });
  const [plainHost, secureHost] = await Promise.all([listen(plain), listen(secure)]);

  const people = new People();
  const bot = people.add({ name: 'Bot', phone: botPhone });
  const mailbox = new Mailbox();
  const world: World = {
    bot,
    people,
    mailbox,
    tokens: new Tokens(),
    groups: new Map(),
    faults: {},
    link: registration && Link.resume(bot, registration),
  };
  const worker = new Worker();
  const media = new Media(secureHost);
  const toBot = new ToBot(world);
  const fromBot = new FromBot(world);
  const gateway = new Gateway({ world, worker, media, toBot, fromBot });
  const sockets = new WebSocketServer({ server: plain }).on('connection', (socket) => gateway.accept(socket));
  for (const server of [plain, secure]) {
    server.on('request', (request, response) => {
      media.serve(request, response).then(
        () => worker.wake(),
        (error) => worker.fail(error),
      );
    });
  }

  const restoreConsole = quietLibsignal();
  const trusted = https.globalAgent.options;
  const claimed = new Set<Sent>();

  async function pair(isReady: (pairing: Pairing) => boolean, act: (pairing: Pairing) => unknown): Promise<void> {
    const waiting = (): Pairing | undefined =>
      gateway.pairing?.connection.isOpen && isReady(gateway.pairing) ? gateway.pairing : undefined;
    const pairing = await worker.until(waiting, 'the bot to ask for pairing');
    const before = world.link;
    await act(pairing);
    await worker.until(() => world.link !== before || !pairing.connection.isOpen, 'the bot to sign the pairing');
    if (world.link === before) throw new Error('The bot turned the pairing down.');
  }

  async function waitUntilDelivered(timeoutMs?: number): Promise<void> {
    await worker.run(() => {});
    await worker.until(() => mailbox.size === 0, 'the bot to acknowledge everything', timeoutMs);
  }

  return {
    env: {
      WA_ENABLED: 'true',
      WA_SOCKET_URL: `ws://${plainHost}/ws/chat`,
      WA_WEB_VERSION: '2.3000.1043857760',
      WA_MEDIA_URL: `http://${plainHost}`,
      NODE_EXTRA_CA_CERTS: certificate.path,
    },
    trustInProcess() {
      trusted.ca = certificate.cert;
    },
    bot,
    addPerson: (person) => people.add(person),
    addGroup(options) {
      const group = new Group(`120363${String(world.groups.size + 1).padStart(12, '0')}@g.us`, bot, mailbox, options);
      world.groups.set(group.jid, group);
      return group;
    },
    media,

    scan: (qr) =>
      pair(
        () => true,
        (pairing) => pairing.scan(qr),
      ),
    typeCode: (code) =>
      pair(
        (pairing) => pairing.stages.has('companion_hello'),
        (pairing) => pairing.typeCode(code, worker),
      ),
    get registration() {
      return world.link?.registration;
    },
    get online() {
      return mailbox.online;
    },
    get logins() {
      return gateway.logins;
    },
    versions: gateway.versions,
    async waitUntilOnline(logins = 1, timeoutMs = undefined) {
      await worker.until(() => mailbox.online && gateway.logins >= logins, `login ${logins} of the bot`, timeoutMs);
    },

    say: (from, group, content, options) => worker.run(() => toBot.say(from, group, content, options)),
    async redeliver(id, options) {
      await waitUntilDelivered();
      await worker.run(() => toBot.redeliver(id, options));
    },
    postStatus({ lid }, tag) {
      const attrs = { id: newId(), from: STATUS_JID, participant: lid, t: unixNow(), type: 'text' };
      mailbox.post(node(tag, attrs, [node('enc', { v: 2, type: 'skmsg' }, Buffer.alloc(100, 0x33))]));
      return attrs.id;
    },
    passStatusDeadline() {
      if (!mailbox.hasUnansweredStatus) return false;
      gateway.connection.endWith(node('stream:error', {}, [node('ack', { class: 'status' })]));
      return true;
    },
    giveToken: (from, timestamp) => mailbox.post(world.tokens.give(from, timestamp)),
    shareSalt: () => worker.run(() => toBot.say(bot, undefined, world.tokens.historySync(), { plaintext: true })),
    salt: world.tokens.salt,
    get pending() {
      return mailbox.size;
    },
    waitUntilDelivered,

    sent: fromBot.sent,
    nextSent(matches = () => true, timeoutMs = undefined) {
      const claim = (): Sent | undefined => {
        const found = fromBot.sent.find((sent) => !claimed.has(sent) && matches(sent));
        if (found) claimed.add(found);
        return found;
      };
      return worker.until(claim, `a message from the bot that matches ${matches}`, timeoutMs);
    },
    rejected: fromBot.rejected,
    unreadable: fromBot.unreadable,
    presences: gateway.presences,
    received: gateway.received,
    get metadataQueries() {
      return [...world.groups.values()].reduce((sum, group) => sum + group.metadataQueries, 0);
    },
    until: (check, what, timeoutMs) => worker.until(check, what, timeoutMs),

    faults: world.faults,
    disconnect: (code, via) => gateway.connection.endWith(via === 'failure' ? failure(code) : streamError(code)),
    dropSocket: () => gateway.connection.drop(),
    goDeaf() {
      gateway.connection.deaf = true;
    },
    sendNode: (stanza) => gateway.connection.send(stanza),
    unlink: () => gateway.unlink(),
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      for (const server of [plain, secure]) server.close().closeAllConnections();
      if (trusted.ca === certificate.cert) delete trusted.ca;
      await certificate.remove();
      await worker.stop().finally(restoreConsole);
    },
  };
}

async function listen(server: http.Server | https.Server): Promise<string> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
