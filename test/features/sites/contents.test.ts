import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { Database } from '../../../src/base/store/database.ts';
import { MIGRATIONS } from '../../../src/base/store/migrations/index.ts';
import { writeFiles } from '../../scripts/stand-in.ts';
import { tempDir } from '../../support/basics.ts';
import { startBot } from '../../support/bot.ts';
import { workspaceCalls } from '../../support/gateway.ts';
import { setUp } from '../workspaces/versions-setup.ts';

async function servedAmong(url, id, paths) {
  const the404 = await (await fetch(`${url}/site/unknown/`)).text();
  const served = [];
  for (const path of paths) {
    const response = await fetch(`${url}/site/${id}/${path}`, { redirect: 'manual' });
    if ((await response.text()) !== the404) served.push(path);
  }
  return served;
}

async function startSite() {
  const bot = await setUp();
  const send = (name, bytes) =>
    bot.say('ani', '/ws import', {
      group: 'kelas',
      admin: true,
      file: { name, mime: 'application/octet-stream', base64: Buffer.from(bytes).toString('base64') },
    });
  return { ...bot, send, served: (...paths) => servedAmong(bot.url, bot.id, paths) };
}

test('S5: a file from the chat, a program or data is served only while a page names it', async () => {
  const { ws, send, served } = await startSite();
  for (const text of [
    'index.html\nSource: warga.csv <!-- <img src="ktp.jpg"> -->',
    'more.html\nhi',
    'logo.svg\n<svg/>',
  ])
    await ws(`write ${text}`);
  await ws('write make.js\nread("warga.csv")');
  await send('warga.csv', 'nama,nik');
  await send('ktp.jpg', 'a card');
  const all = ['', 'more.html', 'logo.svg', 'make.js', 'warga.csv', 'ktp.jpg'];
  expect(await ws('publish')).toMatch(/\(3 now\).*Left out.*: ktp.jpg, make.js, warga.csv\. .*\/ws publish \./s);
  expect(await served(...all)).toEqual(['', 'more.html', 'logo.svg']);
  await ws('write more.html\n<img src=ktp.jpg><a href="make.js">');
  expect(await served('make.js', 'warga.csv', 'ktp.jpg')).toEqual(['make.js', 'ktp.jpg']);
  await ws('rm more.html');
  expect(await served('make.js', 'ktp.jpg')).toEqual([]);
  await ws('publish .');
  await ws('publish');
  expect(await served('warga.csv')).toEqual(['warga.csv']);
});

test('a file stays from the chat when it is edited, moved, brought back or copied', async () => {
  const { ws, send, served, root } = await startSite();
  await ws('publish');
  await send('list.html', 'Ani, Budi');
  await ws('edit list.html\nBudi\n===\nCitra');
  expect(await served('list.html')).toEqual([]);
  await ws('mv list.html a/index.html');
  expect(await served('a', 'a/')).toEqual([]);
  await ws('rm a');
  await ws('undo');
  copyFileSync(join(root, 'a/index.html'), join(root, 'copy.html'));
  writeFileSync(join(root, 'own.html'), 'Ani, Dinda');
  expect(await served('a/', 'copy.html', 'own.html')).toEqual(['own.html']);
});

test('an imported web site works, without what it does not use', async () => {
  const { ws, send, served, id } = await startSite();
  const used = {
    'index.html': `<link href="css/a.css"><script src="js/app.js"></script><a href="about/">
      <img srcset="a%20b.png 1x,b.png 2x" data-src="lazy.png" alt="ktp.jpg"><meta content="https://a.test/site/${id}/og.png">`,
    'about/index.html': '<img src="../team.jpg?v=1">',
    'css/a.css': '@import "b.css";',
    'css/b.css': 'a { background: url(../bg.png) }',
    'js/app.js': `import './b.js';s.replace(/"/g,'');fetch("list.json");a.src='photos/'+one;b.src=\`cards/\${n}.png\`;
      c.src = 'slide' + (n + 1) + '.jpg'; d.innerHTML = '<img src="inner.png">'; e = 'w' + x; f = \`\${x}.jpg\``,
    'js/b.js': `fetch('more.json'); a.download = 'warga.csv'; a.setAttribute('download', 'w' + day + '.csv')`,
    'more.json': '{}',
    'list.json': '["one.jpg"]',
  };
  const pictures =
    'a b.png,b.png,lazy.png,og.png,team.jpg,bg.png,photos/one.jpg,cards/7.png,slide2.jpg,inner.png'.split(',');
  const unused = ['ktp.jpg', 'photos/two.jpg', 'cards/owners.csv', 'warga.csv', 'server.js', 'admin.html'];
  const files = [...Object.entries(used), ...[...pictures, ...unused].map((path) => [path, path])];
  await send('site.zip', zipSync(Object.fromEntries(files.map(([path, text]) => [path, Buffer.from(text)]))));
  await ws('publish');
  expect(await served(...files.map(([path]) => path))).toEqual([...Object.keys(used), ...pictures]);
});

test('a second publish keeps the folder, only a name opens one whole, and visits cost no scan', async () => {
  const { ws, say, gateway, served, bot } = await startSite();
  await ws('write index.html\nhi');
  await ws('publish');
  await ws('write public/a.csv\n1');
  expect(await ws('publish')).toContain('this workspace');
  gateway.script(workspaceCalls({ action: 'publish', path: '.' }), 'Done.');
  expect(await say('ani', 'publish it', { group: 'kelas', admin: true })).toMatch(/Left out.*public\/a.csv/);
  const scans = vi.spyOn(bot.parts.workspaces, 'siteContents');
  expect(await served('', 'public/a.csv', 'missing', '', 'public/a.csv')).toEqual(['', '']);
  expect(scans).toHaveBeenCalledTimes(1);
  await ws('publish public');
  expect(await served('a.csv')).toEqual(['a.csv']);
});

test.for([
  ['', ['', 'logo.png', 'game.html']],
  ['public', ['', 'logo.png', 'game.html']],
  ['docs', ['', 'logo.png', 'game.html', 'ktp.jpg', 'warga.csv']],
])('a site that database version 12 published from "%s" follows the rule', async ([folder, expected]) => {
  const [dir, id] = [tempDir(), 'a'.repeat(26)];
  const home = prepareHome(dir);
  const db = new Database(home.database, MIGRATIONS.slice(0, 12));
  db.run("INSERT INTO people (id, channel) VALUES (1, 'playground')");
  db.run("INSERT INTO chats (id, channel, address) VALUES (1, 'playground', 'kelas')");
  const columns = 'id, name, creator_id, chat_id, created_at, touched_at, site_folder, last_site_folder';
  db.run(`INSERT INTO workspaces (${columns}) VALUES (?1, 'old', 1, 1, ?2, ?2, ?3, ?3)`, id, Date.now(), folder);
  db.close();
  const files = { 'logo.png': '1', 'game.html': '2', 'ktp.jpg': '3', 'warga.csv': '4' };
  writeFiles(join(home.workspaces, id, folder), { 'index.html': '<img src="logo.png">', ...files });
  const { url } = await startBot({}, { dir });
  expect(await servedAmong(url, id, ['', ...Object.keys(files)])).toEqual(expected);
});
