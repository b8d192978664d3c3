import { readFileSync } from 'node:fs';
import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { Calibration } from '../../src/ai/providers/gateway/fit.ts';
import { estimateTokens } from '../../src/ai/tokens.ts';
import { startBot } from '../support/bot.ts';
import { toolResults, workspaceCalls } from '../support/gateway.ts';

const KELAS = { group: 'kelas' };
const CHAT = 'wkwk gw blm ngerjain tugasnya, besok dikumpulkan jam berapa sih? Katanya ada rapat di sekolah juga 😭\n';
const PAGE = Array.from(
  { length: 400 },
  (_, n) => `<li class="item"><a href="#part-${n}">Bagian nomor ${n}</a></li>\n`,
).join('');

test.for([
  ['code', readFileSync('src/chat/history.ts', 'utf8')],
  ['HTML', PAGE],
  ['chat', CHAT.repeat(20)],
  [
    'CSV',
    Array.from({ length: 200 }, (_, n) => `${n},Budi Santoso,2026-03-${10 + (n % 19)},${n * 7919},lunas`).join('\n'),
  ],
])('the estimate for %s is near the real count', ([, text]) => {
  const ratio = estimateTokens(text) / encode(text).length;
  expect(ratio).toBeGreaterThan(0.85);
  expect(ratio).toBeLessThan(1.3);
});

test('each model is calibrated within bounds, and nonsense teaches nothing', () => {
  const calibration = new Calibration();
  for (const reported of [0, 100, -5, Number.NaN, 1e9]) calibration.learn('a', 3000, reported);
  expect(calibration.of('a')).toBe(1);
  calibration.learn('a', 3000, 4500);
  for (let i = 0; i < 9; i++) calibration.learn('b', 3000, 1600);
  expect(['a', 'b', 'c'].map((model) => calibration.of(model))).toEqual([1.5, 0.75, 1]);
});

async function readLongPage(context) {
  const { say, gateway } = await startBot({ AI_CONTEXT_TOKENS: context });
  gateway.otherwise = 'ok';
  await say('ani', '/ws new situs', KELAS);
  gateway.script(workspaceCalls({ action: 'write', path: 'index.html', content: PAGE }), 'ok');
  await say('ani', 'buat', KELAS);
  for (let i = 0; i < 20; i++) await say('budi', CHAT.repeat(3), { ...KELAS, addressed: false });
  gateway.script(...[1, 2, 3].map((page) => workspaceCalls({ action: 'read', path: 'index.html', page })), 'ok');
  await say('ani', 'ubah', KELAS);
  return gateway.requests.findLast(({ tools }) => tools?.length);
}

test('small talk goes before any page of a file does', async () => {
  const request = await readLongPage('10800');
  expect(toolResults(request).join()).not.toContain('left out');
  expect(JSON.stringify(request).split('wkwk').length).toBeLessThan(40);
});

test('when a page must go, no small talk is left and the model is warned', async () => {
  const request = await readLongPage('8000');
  expect(JSON.stringify(request)).not.toContain('wkwk');
  expect(toolResults(request).at(-1)).toContain('Never write such a file anew');
  expect(encode(JSON.stringify(request)).length).toBeGreaterThan(6500);
});

test('small talk costs the same whatever the context', async () => {
  const sizes = [];
  for (const AI_CONTEXT_TOKENS of ['16000', '1000000']) {
    const { say, gateway } = await startBot({ AI_CONTEXT_TOKENS });
    gateway.otherwise = 'ok';
    for (let i = 0; i < 30; i++) await say('budi', CHAT.repeat(4), { ...KELAS, addressed: false });
    await say('ani', 'halo', KELAS);
    sizes.push(gateway.requests[0].messages[1].content.split('wkwk').length);
  }
  expect(sizes[1]).toBe(sizes[0]);
});

test("the model knows the sender's role and what they made, and nobody else's workspace", async () => {
  const { say, gateway } = await startBot();
  gateway.otherwise = 'ok';
  const context = async (...message) => {
    await say(...message);
    return /<context>[\s\S]*/.exec(gateway.requests.at(-1).messages.at(-1).content)[0];
  };
  for (const line of ['/ws new lama', '/ws new rahasia', '/ws write index.html\nhai', '/ws publish'])
    await say('ani', line);
  expect(await context('ani', 'halo')).toMatch(
    /"rahasia" \(personal, published at http.*\nFiles: "index.html" 3 B\nLatest changes.*\+index.html.*\nOther workspaces: "lama"/,
  );
  const inGroup = await context('ani', 'halo', { ...KELAS, admin: true });
  expect(inGroup).toContain('The sender is a group admin.');
  expect(inGroup).not.toMatch(/rahasia|lama|index/);
  expect(await context('budi', 'halo', KELAS)).toContain('a member, not an admin');
});

test('a tag costs at most 9 tokens, and is not echoed into the chat', async () => {
  const { say, gateway } = await startBot();
  gateway.script('<msg (you) 14:05> hai</msg>');
  expect(await say('ani', 'halo')).toBe('hai');
  const [tag] = /\n<msg[^>]*>/.exec(gateway.requests[0].messages.at(-1).content);
  expect(encode(tag).length).toBeLessThanOrEqual(9);
});
