import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { renderEgg } from '../../scripts/egg/egg.ts';
import { renderEnvExample, renderSettingsPage } from '../../scripts/egg/settings-pages.ts';
import { TOPICS } from '../../src/app/settings.ts';
import { settingsIn } from '../../src/base/config/settings.ts';
import { tempDir } from '../support/basics.ts';
import { DONE, egg, ROOT, run } from '../support/wings.ts';

const SETTINGS = Object.fromEntries(settingsIn(TOPICS));

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const sourceOf = ({ variables }) => variables.find(({ env_variable }) => env_variable === 'APP_SOURCE').default_value;

/** Names that Pterodactyl or Pelican keep for themselves. */
const RESERVED = `SERVER_MEMORY SERVER_IP SERVER_PORT ENV HOME USER STARTUP SERVER_UUID UUID P_SERVER_UUID
  P_SERVER_ALLOCATION_LIMIT MODIFIED_STARTUP INTERNAL_IP HOSTNAME TERM LANG PWD TZ TIMEZONE`.split(/\s+/);

const short = v.pipe(v.string(), v.nonEmpty(), v.maxLength(191));
const jsonObject = v.pipe(v.string(), v.startsWith('{'), v.parseJson());
const Importable = v.object({
  meta: v.object({ version: v.literal('PTDL_v2'), update_url: v.nullable(v.string()) }),
  name: short,
  author: v.pipe(v.string(), v.email()),
  description: v.nullable(v.string()),
  features: v.nullable(v.array(v.string())),
  docker_images: v.pipe(v.record(v.string(), v.pipe(short, v.regex(/^[\w./:@-]+$/))), v.minEntries(1)),
  file_denylist: v.array(v.string()),
  startup: v.pipe(v.string(), v.nonEmpty()),
  config: v.object({ files: jsonObject, startup: jsonObject, logs: jsonObject, stop: short }),
  scripts: v.object({
    installation: v.object({ script: v.pipe(v.string(), v.maxBytes(65_535)), container: short, entrypoint: short }),
  }),
  variables: v.array(
    // The importer hands unknown keys to the database, which rejects them.
    v.strictObject({
      name: short,
      description: v.string(),
      env_variable: v.pipe(short, v.regex(/^[A-Z0-9_]+$/), v.notValues(RESERVED)),
      default_value: v.string(),
      user_viewable: v.boolean(),
      user_editable: v.boolean(),
      rules: v.pipe(v.string(), v.nonEmpty()),
      field_type: v.literal('text'),
    }),
  ),
});

test.for([
  ['egg-ai-haikaru.json', () => renderEgg(read('scripts/install.sh'), sourceOf(egg))],
  ['.env.example', renderEnvExample],
  ['docs/settings.md', renderSettingsPage],
])('%s is up to date (if not, run `npm run egg`)', ([path, render]) => {
  expect(read(path)).toBe(render());
});

test('the egg meets the import rules of Pterodactyl and Pelican', () => {
  expect(
    v.safeParse(Importable, egg).issues?.map((issue) => `${v.getDotPath(issue)}: ${issue.message}`),
  ).toBeUndefined();
  expect(Buffer.byteLength(read('egg-ai-haikaru.json'))).toBeLessThan(1000 * 1024);
  for (const key of ['name', 'env_variable']) {
    expect(new Set(egg.variables.map((variable) => variable[key])).size).toBe(egg.variables.length);
  }
});

test('the egg offers Node 24 first, and settings that are blank and take any text', () => {
  expect(Object.values(egg.docker_images).map((image) => image.split('_').at(-1))).toEqual(['24', '22', '26', '20']);
  const settings = egg.variables.filter(({ env_variable }) => env_variable in SETTINGS);
  expect(settings.map(({ env_variable }) => env_variable)).toEqual(expect.arrayContaining(['SITE_PORT', 'PUBLIC_URL']));
  for (const setting of settings) expect(setting).toMatchObject({ default_value: '', rules: 'nullable|string' });
});

test('the startup line, which the image prints, holds no variable and not the done text', () => {
  expect(egg.startup).not.toMatch(/[${\\*]/);
  expect(egg.startup).not.toContain(DONE);
  expect(read('scripts/install.sh')).not.toContain(DONE);
});

test('--source stamps a default that later runs keep, and refuses credentials', async () => {
  const cwd = tempDir();
  cpSync(join(ROOT, 'scripts/install.sh'), join(cwd, 'scripts/install.sh'));
  mkdirSync(join(cwd, 'docs'));
  const generate = (...args) =>
    run(join(ROOT, 'node_modules/.bin/tsx'), [join(ROOT, 'scripts/egg/generate.ts'), ...args], { cwd });
  await generate('--source', 'https://example.com/bot.git#v1');
  await expect(generate('--source', 'https://token@example.com/bot.git')).rejects.toThrow('Give a public URL');
  await generate();
  const stamped = JSON.parse(readFileSync(join(cwd, 'egg-ai-haikaru.json'), 'utf8'));
  expect(sourceOf(stamped)).toBe('https://example.com/bot.git#v1');
});
