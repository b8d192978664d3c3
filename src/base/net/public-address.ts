import { BlockList, isIP } from 'node:net';

/** IANA's special-purpose registry, multicast, the reserved block, and Azure's host agent, which only looks public. */
const SPECIAL_V4 = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '168.63.129.16/32',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.0.2.0/24',
  '192.31.196.0/24',
  '192.52.193.0/24',
  '192.88.99.0/24',
  '192.168.0.0/16',
  '192.175.48.0/24',
  '198.18.0.0/15',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '224.0.0.0/3',
];
/** Loopback, local, multicast, IPv4-mapped and NAT64 addresses all lie outside it. */
const GLOBAL_V6 = ['2000::/3'];
/** Protocol assignments such as Teredo, documentation, 6to4, AS112, the former 6bone, and documentation again. */
const SPECIAL_V6 = ['2001::/23', '2001:db8::/32', '2002::/16', '2620:4f:8000::/48', '3ffe::/16', '3fff::/20'];

/** Rule D7. False for anything but an ordinary IP address on the internet. */
export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !within(SPECIAL_V4, address, 'ipv4');
  if (isIP(address) !== 6 || address.includes('%')) return false;
  return within(GLOBAL_V6, address, 'ipv6') && !within(SPECIAL_V6, address, 'ipv6');
}

function within(ranges: readonly string[], address: string, family: 'ipv4' | 'ipv6'): boolean {
  const list = new BlockList();
  for (const range of ranges) {
    const [start = '', bits] = range.split('/');
    list.addSubnet(start, Number(bits), family);
  }
  return list.check(address, family);
}
