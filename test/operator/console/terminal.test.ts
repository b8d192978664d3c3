import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createLog } from '../../../src/base/log.ts';
import { verbatim } from '../../../src/base/phrase.ts';
import { withProgress } from '../../../src/base/progress.ts';
import { confirmable } from '../../../src/operator/console/confirm.ts';
import { Terminal } from '../../../src/operator/console/terminal.ts';
import { showPairing } from '../../../src/operator/console/whatsapp.ts';
import { testSettings } from '../../support/basics.ts';
import { decodeQr } from '../../support/qr.ts';

const ESCAPE = '\x1b';
const [CELL_WIDTH, CELL_HEIGHT] = [7, 14];
const PANEL = { ink: 0xd0, paper: 0x13 };
const GREYS = { 16: 0, 231: 255 };

function written(act) {
  const writes = [];
  act(new Terminal((text) => writes.push(text)));
  return writes;
}

/** As a panel shows it: light on dark, 12 px, empty lines dropped, and colours reset after each line. */
function photograph(output) {
  const lines = output.split('\n').filter(Boolean);
  const [width, height] = [130 * CELL_WIDTH, (lines.length + 2) * CELL_HEIGHT];
  const pixels = Buffer.alloc(width * height, PANEL.paper);
  lines.forEach((line, row) => {
    let { ink, paper } = PANEL;
    let column = 1;
    for (const [character, codes] of line.matchAll(new RegExp(`${ESCAPE}\\[([\\d;]*)m|.`, 'gu'))) {
      if (codes !== undefined) {
        ink = GREYS[/38;5;(\d+)/.exec(codes)?.[1]] ?? PANEL.ink;
        paper = GREYS[/48;5;(\d+)/.exec(codes)?.[1]] ?? PANEL.paper;
        continue;
      }
      for (let y = 0; y < CELL_HEIGHT; y++) {
        const start = ((row + 1) * CELL_HEIGHT + y) * width + column * CELL_WIDTH;
        pixels.fill((y < CELL_HEIGHT / 2 ? '▀█' : '▄█').includes(character) ? ink : paper, start, start + CELL_WIDTH);
      }
      column++;
    }
  });
  return sharp(pixels, { raw: { width, height, channels: 1 } })
    .png()
    .toBuffer();
}

test('the QR decodes on a dark panel, with the pairing code offered before and after it', async () => {
  const fields = [76, 32, 32, 32].map((length) => randomBytes(length).toString('base64'));
  const qr = `https://wa.me/settings/linked_devices#2@${fields.join(',')},1`;
  const writes = written((terminal) => showPairing(terminal, 'en', { kind: 'qr', qr }));
  expect(await decodeQr(await photograph(writes.join('')))).toBe(qr);
  expect(writes[0]).toContain('pair <');
  expect(writes.at(-1)).toContain('pair <');
});

test('whatever the text, answers and the log are whole, harmless lines, and none is the stop command', () => {
  const pieces = ['stop', '\n', '\r', '\r\n', ' ', '\t', '\b', '\0', `${ESCAPE}[2J`, '\x9b', '\u202e', '\u2028', '😀'];
  const texts = fc.array(fc.constantFrom(...pieces, 'x'.repeat(70_000))).map((parts) => parts.join(''));
  const settings = testSettings();
  fc.assert(
    fc.property(texts, (text) => {
      const writes = written((terminal) => {
        terminal.block(text);
        createLog(settings, (line) => terminal.line(line)).warn(verbatim(text));
      });
      expect(writes.every((write) => write.endsWith('\n'))).toBe(true);
      const lines = writes.join('').slice(0, -1).split('\n');
      const isBad = (line) =>
        !/^(│ |\d\d:)/.test(line) || /[\p{Cc}\p{Cs}\u202e\u2028]/u.test(line) || Buffer.byteLength(line) >= 65_536;
      expect(lines.filter(isBad)).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('an answer never shows a secret setting', () => {
  const settings = testSettings({ AI_API_KEY: 'sk-very-secret' });
  expect(written((terminal) => terminal.say(verbatim('got sk-very-secret'), settings))).toEqual(['│ got ••••\n']);
});

test('long work shows progress until it ends, and short work shows none', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const told = [];
  const lasting = (ms) => withProgress(new Promise((resolve) => setTimeout(resolve, ms)), (s) => told.push(s));
  await Promise.all([lasting(1000), lasting(40_000), vi.advanceTimersByTimeAsync(120_000)]);
  expect(told).toEqual([3, 18, 33]);
});

test('only a last word of its own confirms', () => {
  const require = (typed) => () => confirmable('restore', typed).require(verbatim('It will be lost.'));
  for (const typed of ['yakin', '2 YAKIN', '2  confirm']) expect(require(typed)).not.toThrow();
  for (const typed of ['', 'yakin 2', '2yakin', 'y']) expect(require(typed)).toThrow('It will be lost.');
  expect(require('2')).toThrow('type: restore 2 confirm');
  expect(confirmable('restore', '2 yakin').rest).toBe('2');
});
