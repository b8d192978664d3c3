import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { forModel } from '../../src/base/phrase.ts';
import { startBot } from '../support/bot.ts';
import { toolResults, workspaceCalls } from '../support/gateway.ts';

/** Files whose phrases no tool gives. Any other file is checked, a new one too. */
const NOT_FROM_TOOLS =
  /^(ai|operator|channels|base\/config|features\/(basics|login|moderation))\/|^base\/phrases|\/(ignored|instructions|options|owners)\.ts$|tables\/phrases\/(api|notify|page)/;
const HELP = /usage|about|syntax|example/i;
/** Only a typed command or the console gives these. */
const ONLY_TYPED = [
  'chatPhrases.didYouMean',
  'pagePhrases.next',
  'searchFaults.enginesDown',
  'documentPhrases.nextCommand',
  'voicePhrases.whichAudio',
  'memoryPhrases.forgetWhat',
  'memoryPhrases.resetAlone',
  'memoryPhrases.wasReset',
];
/** Unless it is said that someone types it. */
const COMMAND = /(?<=^|[\s(])(?<!\btypes? )\/[a-z]{2,}/;

function* phrasesIn(value, path) {
  if (typeof value === 'function') {
    for (const sample of ['x', ['x'], [], { id: 'x', en: 'x', named: [], count: 0 }]) {
      try {
        return yield* phrasesIn(value(...Array(value.length).fill(sample)), path);
      } catch {
        // It takes arguments of another shape.
      }
    }
  } else if (typeof value?.en === 'string') yield [path, value];
  else if (value && typeof value === 'object') {
    for (const [key, inner] of Object.entries(value)) if (!HELP.test(key)) yield* phrasesIn(inner, `${path}.${key}`);
  }
}

test('no phrase that a tool can give sends the model to a slash command', async () => {
  const files = readdirSync('src', { recursive: true })
    .sort()
    .filter((name) => /phrases.*\.ts$/.test(name) && !NOT_FROM_TOOLS.test(name));
  const phrases = [];
  for (const name of files) phrases.push(...phrasesIn(await import(resolve('src', name)), name));
  expect(phrases.length).toBeGreaterThan(200);
  const naming = phrases.filter(([, phrase]) => COMMAND.test(forModel(phrase)));
  expect(naming.map(([path]) => path.split('.').slice(2).join('.'))).toEqual(ONLY_TYPED);
});

test("errors name the tool, and a file's text stays as it is", async () => {
  const { say, gateway } = await startBot();
  gateway.script(
    workspaceCalls(
      { action: 'files' },
      { action: 'new', name: 'a' },
      { action: 'write', path: 'a.txt', content: 'try /ws files' },
      { action: 'read', path: 'a.txt' },
    ),
    'ok',
  );
  await say('ani', 'go');
  const results = toolResults(gateway.requests.at(-1));
  expect(results[0]).toContain('Create one with workspace(action=new), or pick one with workspace(action=use).');
  expect(results[3]).toBe('try /ws files');
});
