import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isPublicAddress } from './public-address.ts';

/** Where names lead, and which IP addresses a page may come from. */
export interface Network {
  resolve(hostname: string): Promise<LookupAddress[]>;
  allows(address: string): boolean;
}

export const PUBLIC_INTERNET: Network = {
  resolve: (hostname) => lookup(hostname, { all: true }),
  allows: isPublicAddress,
};
