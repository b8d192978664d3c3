import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PhoneMask } from '../../src/ai/privacy/phone-mask.ts';
import { withoutFirstDigits, withoutLastDigits } from '../../src/base/text.ts';
import { startBot } from '../support/bot.ts';
import { toolResults, workspaceCalls } from '../support/gateway.ts';

const KNOWN = ['6281234567890', '81234567890', '15550000002', '5550000002', '123456789012345'];
const newMask = () => new PhoneMask((digits) => KNOWN.includes(digits));

test.for([
  ['0812-3456-7890', '[phone1]'],
  ['*0812* 3456\u202f78/90', '*[phone1]'],
  ['+62 (0)812 3456 7890.', '[phone1].'],
  ['wa.me/6281234567890?text=hi', 'wa.me/[phone1]?text=hi'],
  ['IMG_202612256281234567890.jpg', 'IMG_20261225[phone1].jpg'],
  ['0812 3456 7890 555 000 0002', '[phone1] [phone2]'],
  ['@123456789012345 99887766:3@lid 120363000001@g.us', '@[phone1] [phone2] [phone3]'],
  ['unknown: 0857 1111 2222, +44 20 7946 0958', 'unknown: [phone1], [phone2]'],
  ['WA: 𝟎𝟖𝟏𝟐-𝟑𝟒𝟓𝟔-𝟕𝟖𝟗𝟎 ya', 'WA: [phone1] ya'],
  ['０８５７ １１１１ ２２２２', '[phone1]'],
  [`${'081234567890'.replace(/./g, '$&\ufe0f\u20e3')}!`, '[phone1]!'],
  ['hubungi 0812-3456-\r\n7890 atau\n555 000\n0002', 'hubungi [phone1] atau\n[phone2]'],
  ['0812,3456,7890 | 0812 | 3456 | 7890 |', '[phone1] | [phone2] |'],
  ['1,085711112222,Budi\nAni,17,6285711113333.0\n2,085711114444', '1,[phone1],Budi\nAni,17,[phone2].0\n2,[phone3]'],
  ['Budi 08571111222 85 Ani 0857-1111-333 90', 'Budi [phone1] 85 Ani [phone2] 90'],
  ['1.0857-1111-2222 08/12/2026 085711113333/085711114444', '1.[phone1] 08/12/2026 [phone2]/[phone3]'],
  ...[
    'cos 30 = 0.866025404',
    'rapat 08/12/2026 10:30',
    'nilai: 62 85 90 77 88 91',
    'Rp 62.850.000.000',
    '2027-08-15 - 2027-08-17',
    '3 kaos @150000',
    'ISBN 0812345679',
  ].map((text) => [text, text]),
  ['08\n15\n22\n29\n36', '08\n15\n22\n29\n36'],
  ['Rp 1.500.000.000, 2026-12-25 19.30, 3.14159265358979', 'Rp 1.500.000.000, 2026-12-25 19.30, 3.14159265358979'],
])('D4: %s is hidden as %s, and comes back exactly', ([text, hidden]) => {
  const phoneMask = newMask();
  expect(phoneMask.hide(text)).toBe(hidden);
  expect(phoneMask.hide(hidden)).toBe(hidden);
  expect(phoneMask.restore(hidden)).toBe(text);
});

test('a number in styled digits makes a working link, and a cut leaves no part of it', () => {
  const phoneMask = newMask();
  expect(phoneMask.restore(phoneMask.hide('𝟎𝟖𝟏𝟐 𝟑𝟒𝟓𝟔 𝟕𝟖𝟗𝟎').replace(']', ':wa]'))).toBe('6281234567890');
  expect([withoutLastDigits('WA: 𝟎𝟖𝟏𝟐 𝟑𝟒𝟓𝟔 𝟕𝟖'), withoutFirstDigits('𝟖𝟏𝟐 𝟑𝟒𝟓𝟔 ya')]).toEqual(['WA', 'ya']);
  expect([withoutLastDigits('WA 0812/3456/78'), withoutFirstDigits('12_3456_7890 ya')]).toEqual(['WA', 'ya']);
});

test('a known number is hidden among any digits and separators', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'0189 -.+a\n'), maxLength: 12 });
  const property = fc.property(noise, noise, fc.constantFrom('', ' ', '-', '\n'), (before, after, gap) => {
    const phoneMask = newMask();
    const text = before + ['0812', '3456', '7890'].join(gap) + after;
    const hidden = phoneMask.hide(text);
    expect(hidden.replace(/\D/g, '')).not.toMatch(/34567|67890/);
    expect(phoneMask.restore(hidden)).toBe(text);
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});

test('D4: a typed number reaches the page and the reply, but never the AI', async () => {
  const { say, gateway } = await startBot();
  gateway.script(
    workspaceCalls(
      { action: 'new', name: 'toko' },
      { action: 'write', path: 'a.html', content: '[phone1] wa.me/[phone1:wa]' },
      { action: 'read', path: 'a.html' },
    ),
    'Pesan ke [phone1].',
  );
  expect(await say('ani', 'nomorku 0812-3456-7890')).toBe('Pesan ke 0812-3456-7890.');
  expect(await say('ani', '/ws read a.html')).toContain('0812-3456-7890 wa.me/6281234567890');
  expect(toolResults(gateway.requests[1]).at(-1)).toBe('[phone1] wa.me/[phone2]');
  expect(JSON.stringify(gateway.requests)).not.toMatch(/3456.?7890/);
});

test('SHARE_PHONE_NUMBERS sends it as it is', async () => {
  const { say, gateway } = await startBot({ SHARE_PHONE_NUMBERS: 'true' });
  gateway.script('ok');
  await say('ani', 'nomorku 0812-3456-7890');
  expect(JSON.stringify(gateway.requests)).toContain('0812-3456-7890');
});

test('D3: a key that was pasted into a chat does not reach the AI', async () => {
  const { say, gateway } = await startBot({ SHARE_PHONE_NUMBERS: 'true' });
  gateway.script('ok');
  await say('ani', `key-nya ${gateway.env.AI_API_KEY}`);
  expect(gateway.requests[0].messages.at(-1).content).toContain('key-nya ••••');
});
