import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPersona } from '../../src/ai/persona/persona.ts';
import { tempDir } from '../support/basics.ts';

function load(content) {
  const path = join(tempDir(), 'persona.yaml');
  writeFileSync(path, content);
  return loadPersona(path, 'id');
}

test.for(['id', 'en'])('the default in %s is Haikaru, who is open about being an AI', (language) => {
  const persona = loadPersona(join(tempDir(), 'persona.yaml'), language);
  expect(persona.name).toBe('Haikaru');
  expect(persona.character).toContain('AI');
});

test.for([
  'name: 007\nnicknames: [Bond, No]\ncharacter: |\n  One\n  Two\n',
  '\ufeffname: 007\r\nnicknames:\r\n  - Bond\r\n  - No\r\n\r\ncharacter: |\r\n  One\r\n  Two',
  'Name: "007"\nNicknames: Bond, No\nCharacter: |\n  One\n  Two\n',
])('reads %j', (text) => {
  expect(load(text)).toEqual({ name: '007', nicknames: ['Bond', 'No'], character: 'One\nTwo' });
});

test.for([
  ['', /"name" must be[\s\S]*"character" must be/],
  ['name: A\ncharacter: x\nnama: B', /"nama" is unknown/],
  ['name: A\ncharacter: x\nnicknames: {a: b}', /"nicknames" must be/],
  ['name: A\nname: B\ncharacter: x', /line 2 is not valid YAML/],
  ['name: A\ncharacter: *relaxed*', /line 2 is not valid YAML/],
  [Buffer.from('\ufeffname: A', 'utf16le'), /not UTF-8/],
  ['#'.repeat(70_000), /larger than 64 KB/],
])('explains bad file %#', ([content, message]) => {
  expect(() => load(content)).toThrow(message);
});
