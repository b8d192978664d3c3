// Holds the direction of imports that docs/architecture.md describes. The linter forbids cycles between files.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

const SRC = join(import.meta.dirname, '../src');

/** From the bottom up. Each may import those before it. */
const ORDER = `
  text.ts i18n errors.ts deadline.ts lanes.ts tokens.ts progress.ts check.ts installation.ts config log.ts store
  chat sandbox status.ts pictures reminders workspace packages browsing documents backups channels
  agent services voice memory group
  actions moving-in jobs
  web doctor wiring bot.ts eval console main.ts doctor-main.ts eval-main.ts`
  .trim()
  .split(/\s+/);

/** Lower in the order, and still out of bounds. */
const STRANGERS = {
  channels: ['sandbox', 'workspace', 'packages', 'browsing', 'documents', 'backups'],
  agent: ['channels', 'workspace'],
  actions: ['channels', 'backups'],
};

const imports = readdirSync(SRC, { recursive: true })
  .filter((file) => /\.c?tsx?$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(SRC, file), 'utf8').matchAll(/(import type [^']*|from |import\(|import )'(\.[^']+)'/g)].map(
      ([, how, path]) => {
        const target = join(dirname(file), path);
        const [[from], [to]] = [file.split(sep), target.split(sep)];
        return { from, to, typeOnly: how.startsWith('import type'), text: `${file} imports ${target}` };
      },
    ),
  );

test('every part of src/ has its place in the order', () => {
  expect(readdirSync(SRC).sort()).toEqual(ORDER.toSorted());
});

test('imports point downwards', () => {
  expect(imports.length).toBeGreaterThan(1000);
  const wrong = imports.filter(({ from, to, typeOnly }) => {
    // A phrase may name the type of what it describes.
    if (from === 'i18n' && typeOnly) return false;
    return ORDER.indexOf(to) > ORDER.indexOf(from) || STRANGERS[from]?.includes(to);
  });
  expect(wrong.map(({ text }) => text)).toEqual([]);
});
