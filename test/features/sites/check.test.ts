import { expect, test } from 'vitest';
import { checkSite } from '../../../src/features/sites/check.ts';
import { setUpWorkspaces } from '../workspaces/setup.ts';

async function check(files, folder = '') {
  const { workspaces, create } = setUpWorkspaces();
  const id = await create(files);
  const contents = await workspaces.siteContents(id, folder, 'whole');
  const { count, warnings } = await checkSite(workspaces.files(id), folder, contents);
  return { count, warnings: warnings.map(({ en }) => en) };
}

test('names the file and line of each thing that will not work', async () => {
  const { count, warnings } = await check(
    {
      'secret.txt': 'x',
      'public/.env': 'x',
      'public/a.css': 'a {\n background: url(Logo.png) }',
      'public/a.js': 'indexedDB.open("a");\r\ndocument.cookie = "";\r\nfetch("data.json")',
      'public/index.html': `<LINK HREF=/a.css>\n<a href="../secret.txt" onclick="(() => sessionStorage.clear())()">\n<script>\nlocalStorage.a = localStorage.b</script>`,
      'public/logo.png': 'x',
    },
    'public',
  );
  expect(count).toBe(4);
  expect(warnings.map((warning) => warning.split(' ', 3).join(' '))).toEqual([
    'public/a.css:2: "Logo.png" is',
    'public/a.js:1: indexedDB does',
    'public/a.js:2: document.cookie does',
    'public/a.js:3: "data.json" is',
    'public/index.html:1: "/a.css" starts',
    'public/index.html:2: "../secret.txt" is',
    'public/index.html:2: sessionStorage does',
    'public/index.html:4: localStorage does',
  ]);
});

test('has nothing to say about an ordinary site', async () => {
  const links =
    '#top ?a=1 . ./ mailto:a@example.com data:,x //example.com/a https://example.com a%20b a%20b/ data.json?v=1#x {{url}}';
  const { warnings } = await check({
    'index.html': `${links.split(' ').map((link) => `<a href="${link}" data-src="lazy">`)}
      <p>It's about localStorage and src="x.png"</p><!-- <img src="old.png"> -->
      <script type="application/json">{ localStorage }</script><script type="module" src="js/app.js"></script>`,
    'a b/index.html': `<a href="../"><p style="fill: url(#a); mask: url('data:image/svg+xml,<a b=url(c)>')">`,
    'js/app.js': `import 'three'; import './app.js'; // no localStorage\nfetch('data.json'); fetch('a/' + b); fetch(\`\${a}.json\`);
      Array.from('./x'); say('localStorage', \`<img src="\${a}">\`)`,
    'data.json': '{}',
  });
  expect(warnings).toEqual([]);
});

test('stays short, and gets through unclosed markup of the largest size', async () => {
  const links = Array.from({ length: 500 }, (_, index) => `<img src="${'a'.repeat(500)}${index}">`).join('');
  const many = await check({ 'a.html': links });
  expect([many.warnings.at(0), many.warnings.at(-1)]).toEqual([
    expect.stringContaining('no index.html'),
    expect.stringContaining('more problems'),
  ]);
  expect(many.warnings.join('\n').length).toBeLessThan(2000);

  const files = { 'index.html': '<a "', 'a.html': '<!--', 'b.html': '<script ', 'a.css': '/* ', 'a.js': 'from "\\' };
  const unclosed = Object.entries(files).map(([path, text]) => [path, text.repeat(500_000 / text.length)]);
  const large = await check({ ...Object.fromEntries(unclosed), 'big.js': ' '.repeat(600_000) });
  expect(large.warnings).toEqual(['The site is large, so not every file was checked.']);
});
