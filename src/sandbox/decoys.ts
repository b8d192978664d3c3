import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import type { Home } from '../base/config/home.ts';
import { withTemporaryFolder } from '../base/store/temporary.ts';

export interface Decoys {
  /** Stands for a workspace. */
  readonly root: string;
  /** The decoy file and the decoy port, as a probe takes them. */
  readonly args: readonly string[];
}

/** Sets up stand-ins for the bot's secrets, in its own home: a file beside a workspace, and a loopback server. */
export function withDecoys<T>(home: Home, work: (decoys: Decoys) => Promise<T>): Promise<T> {
  return withTemporaryFolder(home, 'self-test', async (folder) => {
    const server = createServer((socket) => socket.destroy());
    try {
      const root = join(folder, 'workspace');
      const secret = join(folder, 'secret');
      await Promise.all([mkdir(root), writeFile(secret, ''), once(server.listen(0, '127.0.0.1'), 'listening')]);
      return await work({ root, args: [secret, String((server.address() as AddressInfo).port)] });
    } finally {
      server.close();
    }
  });
}
