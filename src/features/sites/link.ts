import { randomBytes } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import type { Settings } from '../../base/config/settings.ts';

export interface SiteLink {
  readonly url: string;
  /** False when nothing says how people reach this server, so that the link is only a guess. */
  readonly reachable: boolean;
}

/** 130 random bits, in one letter case so that it survives file systems and keyboards that ignore case. */
export function newSiteId(): string {
  return Array.from(randomBytes(26), (byte) => 'abcdefghijklmnopqrstuvwxyz234567'.charAt(byte % 32)).join('');
}

/** Where the sites are: `PUBLIC_URL`, else the server's address if it is a public one. */
export function siteBase({ PUBLIC_URL, SITE_PORT, PORT, HOST, serverIp }: Settings): SiteLink {
  if (PUBLIC_URL) return { url: PUBLIC_URL, reachable: true };
  const candidates = [serverIp, HOST].filter((host): host is string => !!host && host !== '0.0.0.0' && host !== '::');
  const [host = 'localhost'] = candidates;
  return { url: `http://${isIP(host) === 6 ? `[${host}]` : host}:${SITE_PORT ?? PORT}`, reachable: isPublic(host) };
}

export function siteLink(settings: Settings, id: string): SiteLink {
  const { url, reachable } = siteBase(settings);
  return { url: `${url}/site/${id}/`, reachable };
}

const LOCAL_NETWORKS = [
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::1/128',
  'fc00::/7',
  'fe80::/10',
];

function isPublic(host: string): boolean {
  if (!isIP(host)) return host.includes('.');
  const family = (address: string): 'ipv4' | 'ipv6' => (address.includes(':') ? 'ipv6' : 'ipv4');
  const local = new BlockList();
  for (const [network = '', prefix] of LOCAL_NETWORKS.map((range) => range.split('/'))) {
    local.addSubnet(network, Number(prefix), family(network));
  }
  return !local.check(host, family(host));
}
