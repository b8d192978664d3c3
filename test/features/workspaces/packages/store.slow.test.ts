import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../scripts/stand-in.ts';
import { setUp } from './setup.ts';

const count = (paths, ending) => paths.filter((path) => path.endsWith(ending)).length;

async function secondWorkspace({ say, home }) {
  const ws = (text) => say('budi', `/ws ${text}`);
  const root = join(home.workspaces, /id: (\w+)/.exec(await ws('new other'))[1]);
  return { ws, root, put: (files) => writeFiles(root, files) };
}

test('a wheel is stored once, outside the quota, where no other workspace changes it, until nobody uses it', async (context) => {
  const ani = await setUp(context, { WORKSPACE_QUOTA_MB: '1' });
  const { registry, stored, home } = ani;
  const budi = await secondWorkspace(ani);
  registry.addWheel('leaf', { files: { 'leaf.bin': 'x'.repeat(2e6) } });
  registry.addWheel('top', { requires: ['leaf'] });
  registry.addWheel('zzz', { requires: ['leaf'], files: { 'leaf.py': "NAME = 'other'" } });
  expect(await ani.ws('install pip leaf')).toContain('Installed');
  expect(await budi.ws('install pip top')).toContain('Installed');
  expect(count(stored(), 'leaf.bin')).toBe(1);

  budi.put({
    'main.py': `import leaf, os
real = os.path.realpath(leaf.__file__)
for act in [lambda: open(leaf.__file__, "w"), lambda: open(real, "a"), lambda: os.remove(real),
            lambda: os.rename(real, "mine"), lambda: os.link(real, "mine"), lambda: open(real + "c", "w")]:
  try: act(); print("changed")
  except OSError: print("refused", end=" ")`,
  });
  expect(await budi.ws('run main.py')).toContain('refused '.repeat(6).trim());
  expect(readdirSync(join(budi.root, '.python_packages')).sort()).toEqual(['.installed.txt', '.parts.txt']);
  expect(await budi.ws('install pip zzz')).toContain('Installed');
  ani.put({ 'main.py': 'import leaf\nprint("I am", leaf.NAME)' });
  expect(await ani.ws('run main.py')).toContain('I am leaf');

  budi.put({ '.python_packages/.parts.txt': `../workspaces/${ani.root.split('/').at(-1)}\n..` });
  expect(await budi.ws('run main.py')).toContain('ModuleNotFoundError');
  await ani.bot.cleanUp();
  expect([count(stored(), 'top.py'), count(stored(), 'leaf.py')]).toEqual([0, 1]);

  const file = join(
    home.packages,
    stored().find((path) => path.endsWith('leaf.py')),
  );
  rmSync(file);
  await ani.ws('install pip leaf');
  expect(readFileSync(file, 'utf8')).toContain('leaf');
  await ani.ws('rm .python_packages');
  expect(stored()).toEqual([]);
});

const USES_TOP = {
  'a.cjs': "console.log('got', require('top'))",
  'a.mjs': "import modern from 'modern'; console.log('got', modern)",
  'a.ts': "import modern from 'modern'; console.log('got', modern as string)",
};

test('npm packages load in every way and every tier, through undo, and cannot be changed', async (context) => {
  const first = await setUp(context);
  const { registry, ws, put, root, home } = first;
  registry.addNpm('leaf');
  registry.addNpm('top', { dependencies: { leaf: '1' }, files: { 'index.js': "module.exports = require('leaf')" } });
  const index = "import leaf from 'leaf'; export default leaf";
  registry.addNpm('modern', { type: 'module', dependencies: { leaf: '1' }, files: { 'index.js': index } });
  registry.addWheel('wheel');
  const files = {
    ...USES_TOP,
    'a.py': 'import wheel\nprint("got", wheel.NAME)',
    'edit.cjs': "require('fs').writeFileSync('node_modules/leaf/index.js', 'module.exports = 0')",
  };
  put(files);
  await ws('install npm top modern');
  await ws('install pip wheel');
  await ws('write note.txt\nhello');
  await ws('undo');
  expect(await ws('run edit.cjs')).toContain('EACCES');
  for (const name of Object.keys(USES_TOP)) expect(await ws(`run ${name}`), name).toContain('got leaf 1.0.0');

  const contentsOf = (folder, names) =>
    Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  const lists = contentsOf(root, ['node_modules/.parts.txt', '.python_packages/.parts.txt']);
  const inStore = first.stored().filter((path) => /\.(js|json|py)$/.test(path));
  for (const tier of ['partial', 'basic']) {
    const weak = await setUp(context, { SANDBOX_MAX_TIER: tier, RUN_MIN_TIER: 'basic', RUN_TIMEOUT_SECONDS: '120' });
    weak.put({ ...files, ...lists });
    writeFiles(weak.home.packages, contentsOf(home.packages, inStore));
    expect(await weak.ws('run edit.cjs'), tier).toContain('Finished');
    expect(await weak.ws('run a.mjs'), tier).toContain('got leaf 1.0.0');
    if (tier === 'partial') expect(await weak.ws('run a.py')).toContain('got wheel');
    expect(readdirSync(join(weak.root, 'node_modules'))).toEqual(['.parts.txt']);
  }
});

test('packages that lie in a workspace work, and move to the store with its next install', async (context) => {
  const { registry, ws, put, stored } = await setUp(context);
  for (const name of ['old', 'new']) registry.addWheel(name);
  put({
    '.python_packages/.installed.txt': 'old==1.0\n',
    '.python_packages/old.py': "NAME = 'mine'",
    'main.py': 'import old\nprint("I am", old.NAME)',
  });
  expect(await ws('run main.py')).toContain('I am mine');
  await ws('install pip new');
  expect(await ws('run main.py')).toContain('I am old');
  expect(count(stored(), '.py')).toBe(2);
});

test('a disk without room is not blamed on the workspace or the package', async (context) => {
  const { registry, ws, stored } = await setUp(context, { DISK_BUDGET_MB: '20' });
  registry.addWheel('large', { files: { 'large.bin': 'x'.repeat(25e6) } });
  const reply = await ws('install pip large');
  expect(reply).toContain("server's disk has too little room");
  expect(stored()).toEqual([]);
});

test('the packages of all workspaces together take at most half of the disk budget', async (context) => {
  const ani = await setUp(context, { DISK_BUDGET_MB: '40', WORKSPACE_QUOTA_MB: '1' });
  const budi = await secondWorkspace(ani);
  for (const name of ['one', 'two']) ani.registry.addWheel(name, { files: { [`${name}.bin`]: 'x'.repeat(11e6) } });
  expect(await ani.ws('install pip one')).toContain('Installed');
  expect(await budi.ws('install pip two')).toContain('room for packages is full');
  expect(count(ani.stored(), 'two.bin')).toBe(0);
  expect(await budi.ws('install pip one')).toContain('Installed');
});
