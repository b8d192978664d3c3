import { type BinaryNode, generateMessageIDV2, type proto, type WASocket } from '@whiskeysockets/baileys';
import type { Channel, ChannelListener, OutgoingMessage } from '../../chat/channel.ts';
import type { Home } from '../../config/home.ts';
import type { Settings } from '../../config/settings.ts';
import { whatsappPhrases } from '../../i18n/whatsapp.ts';
import type { Log } from '../../log.ts';
import { Connection, type WhatsAppStatus } from './connection.ts';
import { downloadMedia } from './download.ts';
import { Groups } from './groups.ts';
import { personAddresses } from './identity.ts';
import { type Surroundings, translate } from './incoming.ts';
import type { LoginStore } from './login.ts';
import { showTyping, toContent, toOptions } from './outgoing.ts';
import type { PairingOffer } from './pairing.ts';
import { baileysLogger, silenceLibsignal } from './quiet.ts';
import { Recent } from './recent.ts';
import { lookUpLiveVersion, type VersionLookup, WebVersion } from './version.ts';

export type { PairingOffer, WhatsAppStatus };

const SENT_MESSAGES_KEPT = 256;
const RETRY_COUNTS_KEPT = 4096;

export interface WhatsApp extends Channel {
  status(): WhatsAppStatus;
  /** Connects, or offers to pair. Does nothing unless the state is `stopped`. */
  start(): void;
  /** Asks for a pairing code, which arrives through `onPairing`. Rejects with an `OperatorError` if already linked. */
  pair(phoneDigits: string): Promise<void>;
  close(): Promise<void>;
}

export interface WhatsAppOptions {
  readonly settings: Settings;
  readonly home: Pick<Home, 'auth'>;
  readonly log: Log;
  readonly listener: ChannelListener;
  /** Called for each pairing code, and for each new QR when no code was asked for. */
  onPairing(offer: PairingOffer): void;
  readonly lookUpVersion?: VersionLookup;
}

/** Opens nothing until `start` or `pair`. */
export function createWhatsApp(options: WhatsAppOptions): WhatsApp {
  const { settings, home, log, listener, onPairing, lookUpVersion = lookUpLiveVersion } = options;
  silenceLibsignal();

  // A phone that could not decrypt a message asks for it again, perhaps after we have reconnected.
  const sent = new Recent(SENT_MESSAGES_KEPT);
  const groups: Groups = new Groups(() => connection.socket, log);
  const connection = new Connection({
    settings,
    log,
    authFolder: home.auth,
    version: new WebVersion(settings, lookUpVersion),
    hooks: {
      logger: baileysLogger(log),
      cachedGroupMetadata: (address) => groups.metadata(address),
      getMessage: async ({ remoteJid, id }) => sent.get<proto.IMessage>(`${remoteJid} ${id}`),
      msgRetryCounterCache: new Recent(RETRY_COUNTS_KEPT),
    },
    onSocket: listen,
    onOpen: () => listener.online(),
    onPairing,
  });

  function listen(socket: WASocket, login: LoginStore): void {
    groups.dropAll();
    // The stanza itself, because Baileys emits its group events late and not for every kind of change.
    socket.ws.on('CB:notification,type:w:gp2', ({ attrs }: BinaryNode) => groups.drop(attrs.from ?? ''));
    socket.ws.on('CB:ib,,dirty', () => groups.dropAll());
    socket.ev.on('messages.upsert', ({ messages }) => {
      const around: Surroundings = {
        bot: personAddresses([socket.user?.lid, socket.user?.id]),
        addressBook: (address) => login.otherAddress(address),
        groupName: (address) => groups.name(address),
      };
      for (const raw of messages) {
        try {
          const result = translate(raw, around);
          if (result.kind === 'message') listener.receive(result.message);
          else listener.ignored(result.reason);
        } catch (error) {
          log.error(whatsappPhrases.messageLost, error);
        }
      }
    });
  }

  async function send(message: OutgoingMessage): Promise<void> {
    const { id, chat, content } = message;
    const group = chat.kind === 'group' ? await groups.metadata(chat.address) : undefined;
    const sendOptions = toOptions(message, group?.ephemeralDuration);
    const result = await connection.socket.sendMessage(chat.address, toContent(content), sendOptions);
    sent.set(`${chat.address} ${id}`, result?.message);
  }

  return {
    get isOnline(): boolean {
      return connection.status.state === 'open';
    },
    directory: groups,
    status: () => connection.status,
    start: () => connection.start(),
    pair: async (phoneDigits) => connection.pair(phoneDigits),
    close: () => connection.close(),
    newMessageId: () => generateMessageIDV2(),
    send,
    showTyping: (chat) => showTyping(() => connection.socket, chat),
    roleIn: (groupAddress, addresses) => groups.roleIn(groupAddress, addresses),
    download: (source, maxBytes) => downloadMedia(source, { maxBytes, baseUrl: settings.WA_MEDIA_URL }),
  };
}
