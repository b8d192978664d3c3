import { expect, test } from 'vitest';
import { SiteChecker } from '../../../src/features/sites/check/checker.ts';
import { factsOf } from '../../../src/features/sites/check/source.ts';
import { setUpWorkspaces } from '../workspaces/setup.ts';

async function check(files, folder = '') {
  const { workspaces, create } = setUpWorkspaces();
  const id = await create(files);
  const contents = await workspaces.siteContents(id, folder, 'whole');
  const { isWhole, problems } = await new SiteChecker().check(id, workspaces.files(id), folder, contents);
  return { isWhole, found: problems().map(({ what }) => what.en) };
}

const syntaxLines = (text) =>
  factsOf({ text, goal: 'page' }).flatMap(({ kind, line }) => (kind === 'syntax' ? [line] : []));

test.each([
  ['<p>\n<script>\nconst keranjang = [];\nkeranjang.push(id;\n</script>', [4]],
  ['\ufeff<p>\r\n<SCRIPT\r\n TYPE=" Text/JavaScript ">\r\nlet a;\rlet a</SCRIPT>', [5]],
  ['<script type=module>\nwith (a) {}</script><script>\nreturn</script>', [2, 3]],
  ['<a\n class="x"\n onClick="say(\'Jum\'at\')"\n>\n<b onkeyup="a();\nb(">', [3, 6]],
  ['<script>\nfunction a() {\n  b();\n\n</script>', [3]],
  ['<script>\nconst a = `cut off', [2]],
  ['<script>\nconst a = "</script>";</script>', [2]],
  ['<script>\nconst a: number = 1</script>', [2]],
])('finds the line of the syntax error in %j', (page, lines) => {
  expect(syntaxLines(page)).toEqual(lines);
});

test.each([
  '<script>class A { static #a = 1n; static { A.b ??= #a in A } } a?.[0] ?? /(?<b>[\\p{L}--[a]])/v; 1_000</script>',
  '<script type=module>import a from "https://a.test/a.json" with { type: "json" }; await import.meta.b; { using c = a }</script>',
  '<script><!--\nwith (a) { 010 } var await, b = a < c && d > "&amp;<b>"\n--></script>',
  '<script type="application/ld+json">{"a": 1, "b": 2}</script><script type="text/template"><%= a %></script>',
  '<script type="text/babel">a(<b/>)</script><script type=x-shader/x-vertex>void main() {}</script>',
  '<script src="https://a.test/a.js">not run</script><script nomodule>not run</script><script></script>',
  '<a onclick="if (a &amp;&amp; b) return say(&quot;a&quot;) // b" onblur="" online="yes please" once @click="a b">',
  '<!-- <script>a(</script> --><textarea><script>a(</script></textarea><template><a onclick="a({{b}})"></template>',
  '<svg><script><![CDATA[ a < b ]]></script></svg>',
])('raises no alarm at %j', (page) => {
  expect(syntaxLines(page)).toEqual([]);
});

test('names the file and line of each thing that will not work', async () => {
  const { found } = await check(
    {
      'secret.txt': 'x',
      'public/index.html': `<link rel=stylesheet href=/a.css>\n<a href="../secret.txt"><img srcset="a.png 1x, b.png 2x">
        <script src="js/a.js"></script><script src="js/b.js"></script><script type=module src="js/c.js"></script>
        <script type=module src="main.tsx"></script>`,
      'public/order.html': '<p>\n<form method=POST action="kirim.php"></form>\n<form method=post></form>',
      'public/kirim.php': '',
      'public/main.tsx': '<a/>',
      'public/a.png': '',
      'public/a.css': 'a {\n background: url(logo.png) }',
      'public/js/a.js': `window.indexedDB.open("a");\r\ndocument.cookie = "";\r\nfetch("a.js");\nnew Worker("js/b.js");
        navigator.serviceWorker.register("js/b.js");\nfetch(\`/api/\${a}\`, { method: "put" });\nxhr.open("POST", "save");
        fetch("http://localhost:3000/a");\nhaikaru.table("kas")`,
      'public/js/b.js': '\nexport const a = 1',
      'public/js/c.js': 'import "./d.js";\nimport "three";\nimport("./gone.js")',
      'public/js/d.js': '\n\nkeranjang.push(id;',
    },
    'public',
  );
  expect(found.map((line) => line.replace('public/', ''))).toEqual([
    'index.html:2: "../secret.txt" is not among the published files.',
    'index.html:2: "b.png" is not among the published files.',
    'index.html:4: a browser cannot run "main.tsx".',
    'a.css:2: "logo.png" is not among the published files.',
    'js/a.js:1: indexedDB does not work on these sites.',
    'js/a.js:2: document.cookie does not work on these sites.',
    'js/a.js:3: "a.js" is not among the published files.',
    'js/a.js:4: Worker does not work on these sites.',
    'js/a.js:5: navigator.serviceWorker does not work on these sites.',
    'js/a.js:6: no server takes what is sent to "/api/".',
    'js/a.js:7: no server takes what is sent to "save".',
    'js/a.js:8: "http://localhost:3000/a" points at the visitor\'s own phone.',
    'js/a.js:9: the table "kas" is not attached to this site.',
    'js/b.js:2: this script is written as a module, but loaded as a classic script.',
    'js/c.js:2: a browser cannot find the import "three".',
    'js/c.js:3: "./gone.js" is not among the published files.',
    'js/d.js:3: syntax error (Unexpected token).',
    'order.html:2: this form posts to nowhere.',
    'order.html:3: this form posts to nowhere.',
  ]);
});

test('has nothing to say about an ordinary site', async () => {
  const links =
    '#top ?a=1 . ./ / mailto:a@example.com data:,x //example.com/a https://example.com a%20b a%20b/ /DATA.json?v=1#x {{url}}';
  const { found, isWhole } = await check({
    'Index.htm': `${links.split(' ').map((link) => `<a href="${link}" data-src="lazy">`)}
      <p>It's about indexedDB and src="x.png"</p><!-- <img src="old.png"> --><form method=post action=order></form>
      <script type=importmap>{"imports": {"three": "https://example.com/three.js"}}</script>
      <script src=lib.min.js></script><script src=bundle.js></script><script type="module" src="/js/app.js"></script>`,
    'a b/index.html': `<base href="../"><img src="data.json"><p style="fill: url(#a); mask: url('data:image/svg+xml,<a b=url(c)>')">
      <form method=dialog></form><form method=post action="https://example.com/"></form><form></form>`,
    'js/app.js': `import 'three'; import './app.js'; import a from '../data.json' with { type: 'json' }; // no indexedDB
      fetch('data.json'); fetch('a/' + b); fetch(\`\${a}.json\`, { method: 'POST' }); localStorage.a = { indexedDB: b.indexedDB };
      fetch('https://example.com', { method: 'POST' }); new Worker(URL.createObjectURL(b)); form.addEventListener('submit', b)`,
    'lib.min.js': 'document.cookie',
    'bundle.js': 'document.cookie;'.repeat(2000),
    'server.js': 'this is loaded by no page',
    'data.json': '{"a": 1, "b": 2}',
  });
  expect({ found, isWhole }).toEqual({ found: [], isWhole: true });
});

test('a file that is too large or too deep is left unchecked, and the others are not', async () => {
  const { found, isWhole } = await check({
    'index.html': ['big', 'long', 'deep', 'a'].map((name) => `<script src=${name}.js></script>`).join(''),
    'big.js': '('.repeat(1_100_000),
    'deep.js': `${'['.repeat(100_000)}${']'.repeat(100_000)}`,
    'long.js': `${'a;'.repeat(130_000)}(`,
    'deep.html': `${'<b>'.repeat(300_000)}<img src=gone>`,
    'a.js': 'a(',
    'a.html': '<a "'.repeat(100_000),
  });
  expect({ found, isWhole }).toEqual({ found: ['a.js:1: syntax error (Unexpected token).'], isWhole: false });
});
