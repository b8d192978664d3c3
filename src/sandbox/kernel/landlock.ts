// Which files a confined program may open.
import { statSync } from 'node:fs';

const EXECUTE = 1 << 0;
const WRITE_FILE = 1 << 1;
const READ_FILE = 1 << 2;
const READ_DIR = 1 << 3;
const REMOVE_DIR = 1 << 4;
const REMOVE_FILE = 1 << 5;
const MAKE_DIR = 1 << 7;
const MAKE_REG = 1 << 8;
const REFER = 1 << 13;
const TRUNCATE = 1 << 14;

const FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
const READ = READ_FILE | READ_DIR;
/** No executing, and no making of links, devices, sockets or FIFOs. */
const WORK = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER | TRUNCATE;

/** The ABI version that brought each ability. */
export const SINCE = { movingAcrossFolders: 2, truncation: 3, tcpPorts: 4, deviceIoctl: 5, scopes: 6 };

/** Libraries and data that any runtime needs. Not all of /usr/share or /etc, where a host may keep its own secrets. */
const SYSTEM = [
  '/lib',
  '/lib64',
  '/usr/lib',
  '/usr/lib64',
  '/usr/share/zoneinfo',
  '/usr/share/icu',
  '/usr/share/nodejs',
  '/usr/share/fonts',
  '/etc/ld.so.cache',
  '/etc/localtime',
  '/etc/mime.types',
  '/etc/ssl/openssl.cnf',
  '/dev/urandom',
  '/dev/random',
];

export interface Ruleset {
  /** The three fields of struct landlock_ruleset_attr: what is forbidden unless a rule allows it. */
  readonly handled: readonly [files: number, network: number, scopes: number];
  readonly paths: readonly (readonly [path: string, rights: number])[];
  readonly connectPort: number | undefined;
}

export interface Reach {
  readonly root: string;
  readonly readable: readonly string[];
  readonly executable: readonly string[];
  readonly port: number | undefined;
}

export function landlockRuleset(abi: number, { root, readable, executable, port }: Reach): Ruleset {
  const rightCount =
    13 + [SINCE.movingAcrossFolders, SINCE.truncation, SINCE.deviceIoctl].filter((since) => abi >= since).length;
  const files = (1 << rightCount) - 1;
  const grant = (paths: readonly string[], rights: number): [string, number][] =>
    paths.flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats ? [[path, rights & files & (stats.isDirectory() ? files : FILE_RIGHTS)]] : [];
    });
  return {
    handled: [files, abi >= SINCE.tcpPorts ? 0b11 : 0, abi >= SINCE.scopes ? 0b11 : 0],
    paths: [
      ...grant([root], WORK),
      ...grant([...SYSTEM, ...readable], READ),
      ...grant(executable, READ_FILE | EXECUTE),
      ...grant(['/dev/null'], READ_FILE | WRITE_FILE | TRUNCATE),
    ],
    connectPort: abi >= SINCE.tcpPorts ? port : undefined,
  };
}
