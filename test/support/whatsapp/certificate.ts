import { execFile } from 'node:child_process';
import { chmod, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Certificate {
  key: Buffer;
  cert: Buffer;
  /** Readable by every user, as the bot may run as another. */
  path: string;
  remove(): Promise<void>;
}

/** A self-signed certificate for 127.0.0.1. Baileys uploads over HTTPS only. */
export async function createCertificate(): Promise<Certificate> {
  const dir = await mkdtemp(join(tmpdir(), 'haikaru-whatsapp-'));
  const path = join(dir, 'cert.pem');
  const keyPath = join(dir, 'key.pem');
  await promisify(execFile)('openssl', [
    ...['req', '-x509', '-nodes', '-days', '2', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1'],
    ...['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', keyPath, '-out', path],
  ]);
  await chmod(dir, 0o755);
  await chmod(path, 0o644);
  return {
    key: await readFile(keyPath),
    cert: await readFile(path),
    path,
    remove: () => rm(dir, { recursive: true, force: true }),
  };
}
