import type { SocketConfig } from '@whiskeysockets/baileys';
import type { Log } from '../../../base/log.ts';

/** How libsignal's routine lines begin. The first four come with a whole session, private keys included. */
const LIBSIGNAL_LINES = [
  'Closing session',
  'Opening session',
  'Removing old closed session',
  'Session already',
  'Closing open session',
  'Migrating session',
  'Decrypted message with closed session',
  'Failed to decrypt message with any known session',
  'Session error:',
];

/** libsignal writes to the global console and takes no logger. This is never undone: its work can outlive a socket. */
export function silenceLibsignal(): void {
  for (const level of ['info', 'warn', 'error'] as const) {
    const print = console[level];
    console[level] = (...values: unknown[]): void => {
      const [first] = values;
      if (typeof first !== 'string' || !LIBSIGNAL_LINES.some((start) => first.startsWith(start))) print(...values);
    };
  }
}

/** Passes on the headline of Baileys' warnings and errors, at debug level. Their details hold messages and keys. */
export function baileysLogger(log: Log): SocketConfig['logger'] {
  const drop = (): void => {};
  const headline = (details: unknown, text?: string): void => {
    const line = typeof details === 'string' ? details : text;
    if (line) log.debug(`Baileys: ${line}`);
  };
  const logger: SocketConfig['logger'] = {
    level: 'warn',
    child: () => logger,
    trace: drop,
    debug: drop,
    info: drop,
    warn: headline,
    error: headline,
  };
  return logger;
}
