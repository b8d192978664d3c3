import { expect, test } from 'vitest';
import { parseLink } from '../../../src/base/net/network.ts';
import { isPublicAddress } from '../../../src/base/net/public-address.ts';
import { linksIn, parseTypedLink } from '../../../src/features/browsing/links.ts';

// Pure functions only: nothing here opens a socket.

test('D7: only ordinary internet addresses are public', () => {
  const special = `0.0.0.0 10.1.2.3 100.64.0.0 100.127.255.255 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.0 172.31.255.255
    192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 2002:a00:1::
    2001::1 2001:db8::1 fc00::1 fe80::1 fe80::1%eth0 ff02::1 localhost 127.1 0x7f.0.0.1 1.2.3`;
  const ordinary = '1.1.1.1 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 2606:4700::1111';
  expect(special.split(/\s+/).filter(isPublicAddress)).toEqual([]);
  expect(ordinary.split(' ').filter((address) => !isPublicAddress(address))).toEqual([]);
});

test('D7: every spelling of an address reaches the check as the usual one', () => {
  for (const host of ['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '127.0.0.1.', '①②⑦.0.0.1']) {
    expect(parseLink(`http://${host}/`).hostname).toBe('127.0.0.1');
  }
});

test.for(['file:///notes.txt', 'ftp://a.example/', 'http://ani:sandi@a.example/', `a.example/${'x'.repeat(2000)}`, ''])(
  'link %# is refused',
  (text) => expect(parseTypedLink(text)).toBeUndefined(),
);

test.for([
  ['cek https://a.example/x?y=1#top, ya', 'https://a.example/x?y=1'],
  ['(lihat https://a.example/wiki/Java_(pulau)).', 'https://a.example/wiki/Java_(pulau)'],
  ['*HTTPS://A.example/Berita*', 'https://a.example/Berita'],
  ['buka www.a.example/tekno dong', 'https://www.a.example/tekno'],
  ['ada di a.example.', 'https://a.example/'],
  ['surel ani.s@a.example', undefined],
  ['nilai 3.14', undefined],
])('finds the link in %j', ([text, link]) => expect(linksIn(text)[0]?.href).toBe(link));
