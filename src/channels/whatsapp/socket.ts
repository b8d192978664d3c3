import {
  type AuthenticationState,
  Browsers,
  makeWASocket,
  proto,
  type SignalKeyStore,
  type SocketConfig,
  type WASocket,
  type WAVersion,
} from '@whiskeysockets/baileys';

const GREETING_TIMEOUT_MS = 90_000;

/** These carry the pairs of phone numbers and LIDs. The rest is old conversation, which would only cost memory. */
const WANTED_HISTORY: ReadonlySet<unknown> = new Set([
  proto.HistorySync.HistorySyncType.INITIAL_BOOTSTRAP,
  proto.HistorySync.HistorySyncType.PUSH_NAME,
  proto.HistorySync.HistorySyncType.NON_BLOCKING_DATA,
]);

/** What outlives a socket and is handed to each new one. */
export type SocketHooks = Pick<SocketConfig, 'logger' | 'cachedGroupMetadata' | 'getMessage' | 'msgRetryCounterCache'>;

export interface SocketOptions {
  readonly auth: AuthenticationState;
  readonly version: string;
  readonly url: string | undefined;
  readonly hooks: SocketHooks;
}

/** One attempt to connect. It reaches a QR code or a login, or else it closes. */
export function openSocket({ auth, version, url, hooks }: SocketOptions): WASocket {
  const socket = makeWASocket({
    ...hooks,
    ...(url && { waWebSocketUrl: url }),
    auth: { creds: auth.creds, keys: withoutStaleKeyHolders(auth.keys) },
    version: version.split('.').map(Number) as WAVersion,
    // WhatsApp is reported to refuse pairing codes from a browser name that it does not know.
    browser: Browsers.ubuntu('Chrome'),
    // While a linked device is "online", the phone shows no notifications.
    markOnlineOnConnect: false,
    emitOwnEvents: false,
    syncFullHistory: false,
    shouldSyncHistoryMessage: ({ syncType }) => WANTED_HISTORY.has(syncType),
  });

  // Baileys listens for a refused upgrade, which turns off the error that `ws` would raise, and then does nothing.
  socket.ws.on('unexpected-response', (_request: unknown, response: { statusCode: number }) => {
    void socket.end(new Error(`HTTP ${response.statusCode}`));
  });
  const deadline = setTimeout(() => void socket.end(new Error('WhatsApp did not answer')), GREETING_TIMEOUT_MS).unref();
  socket.ev.on('connection.update', ({ connection, qr }) => {
    if (qr || connection === 'open' || connection === 'close') clearTimeout(deadline);
  });
  return socket;
}

/** WhatsApp's reason for closing. Baileys puts it in a Boom error. */
export function disconnectCode(error: Error | undefined): number | undefined {
  return (error as { output?: { statusCode?: number } } | undefined)?.output?.statusCode;
}

const HOLDERS = 'sender-key-memory';

/**
 * When a phone cannot read a group message, Baileys forgets who holds our key, so that the second copy brings it along.
 * A message that is being encrypted just then would write the old list back, and the copy would be unreadable too.
 * This drops a list that was read before it was forgotten. Sends take turns, so the next one reads it anew.
 */
export function withoutStaleKeyHolders(keys: SignalKeyStore): SignalKeyStore {
  const forgotten = new Set<string>();
  return {
    get(type, ids) {
      if (type === HOLDERS) for (const group of ids) forgotten.delete(group);
      return keys.get(type, ids);
    },
    set(data) {
      if (!data[HOLDERS]) return keys.set(data);
      const lists = Object.entries(data[HOLDERS]);
      for (const [group, holders] of lists) if (!holders) forgotten.add(group);
      const current = lists.map(([group, holders]) => [group, forgotten.has(group) ? null : holders]);
      return keys.set({ ...data, [HOLDERS]: Object.fromEntries(current) });
    },
  };
}
