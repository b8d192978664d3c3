import { WITH_LIBRARIES } from './libraries.ts';

const code = (...lines) => `${lines.join('\n')}\n`;

/** A program of one file. */
const single = (name, entry, lines, output, more = {}) => ({
  name,
  files: { [entry]: code(...lines) },
  entry,
  output,
  ...more,
});

const PACKAGES = {
  'node_modules/old/package.json': '{"main":"lib.js"}',
  'node_modules/old/lib.js': "module.exports = 'old';",
  'node_modules/modern/package.json': '{"type":"module","exports":"./lib.js"}',
  'node_modules/modern/lib.js': "import old from 'old'; export default 'modern ' + old;",
};

const NODE = [
  {
    name: 'CommonJS in .js files',
    files: {
      ...PACKAGES,
      'app/main.js':
        "console.log(require('./lib'), require('../data.json').n, require('old'), require.main === module);",
      'app/lib.js': "module.exports = 'lib';",
      'data.json': '{"n":1}',
    },
    entry: 'app/main.js',
    output: 'lib 1 old true\n',
  },
  {
    name: 'ES modules in .js files',
    files: {
      ...PACKAGES,
      'main.js': code(
        "import modern from 'modern';",
        "import { n } from './lib.js';",
        "console.log(modern, n, (await import('./late.cjs')).default);",
      ),
      'lib.js': 'export const n = 1;',
      'late.cjs': 'module.exports = 2;',
    },
    entry: 'main.js',
    output: 'modern old 1 2\n',
  },
  {
    name: 'TypeScript with an enum, imports and top-level await',
    files: {
      ...PACKAGES,
      'main.ts': code(
        "import modern from 'modern';",
        "import { Size } from './size';",
        'const size: Size = await Promise.resolve(Size.Large);',
        'console.log(Size[size], modern, process.argv.slice(2));',
      ),
      'size.ts': 'export enum Size { Small, Large }',
    },
    entry: 'main.ts',
    args: ['a'],
    output: "Large modern old [ 'a' ]\n",
  },
  {
    name: 'require.main in TypeScript',
    files: {
      'main.ts': code("import { isMain } from './lib';", 'console.log(require.main === module, isMain);'),
      'lib.ts': 'export const isMain: boolean = require.main === module;',
    },
    entry: 'main.ts',
    output: 'true false\n',
  },
  single(
    "a TypeScript error at the member's line",
    'main.ts',
    ['interface Row {', '  n: number;', '}', '', "throw new Error('boom');"],
    /^Error: boom\n {4}at .*main\.ts:5:\d+\)?\n$/,
  ),
  single(
    'a TypeScript syntax error',
    'main.ts',
    ['const a: number = 1;', 'const = 2;'],
    /^.*Unexpected token[^/]*main\.ts:2:\d+\]?\n$/,
  ),
  single(
    "a JavaScript error with only the member's frames",
    'main.js',
    ['function fail() { null.x; }', 'fail();'],
    /^(?![\s\S]*(node:internal|guest))[\s\S]*TypeError.*\n {4}at fail \(main\.js:1:\d+\)/,
  ),
  single(
    'an error without frames that holds other errors',
    'main.js',
    ["Promise.any([Promise.reject(new Error('inner'))]);"],
    /AggregateError[\s\S]*Error: inner/,
  ),
  single('a syntax error in CommonJS', 'main.js', ['1;', 'const = 2;'], /^main\.js:2\nconst = 2;[\s\S]*SyntaxError/),
  single(
    'a syntax error in an ES module',
    'main.mjs',
    ['1;', 'const = 2;'],
    /^main\.mjs:2\nconst = 2;[\s\S]*SyntaxError/,
  ),
  single('a missing package in CommonJS', 'main.js', ["require('valibot');"], /Cannot find module 'valibot'/),
  single('a missing package in an ES module', 'main.mjs', ["import 'left-pad';"], /Cannot find package 'left-pad'/),
  single(
    'timers, crypto, zlib and Intl',
    'main.mjs',
    [
      "import { createHash, randomBytes } from 'node:crypto';",
      "import { setTimeout as sleep } from 'node:timers/promises';",
      "import { promisify } from 'node:util';",
      "import { gunzipSync, gzip } from 'node:zlib';",
      'await sleep(10);',
      "console.log(createHash('sha256').update('abc').digest('hex').slice(0, 8), randomBytes(4).length);",
      "console.log(String(gunzipSync(await promisify(gzip)('zip'))), (1234567.5).toLocaleString('id-ID'));",
      "console.log(new Intl.DateTimeFormat('id-ID', { weekday: 'long', timeZone: 'Asia/Jakarta' }).format(-1));",
    ],
    'ba7816bf 4\nzip 1.234.567,5\nKamis\n',
  ),
  single(
    'creating, copying, renaming and removing files',
    'main.js',
    [
      "const fs = require('fs'), path = require('path');",
      "fs.mkdirSync('a/b', { recursive: true });",
      "const file = fs.openSync('a/b/one', 'w');",
      "fs.writeSync(file, 'one!'); fs.fsyncSync(file); fs.closeSync(file); fs.truncateSync('a/b/one', 3);",
      "fs.copyFileSync('a/b/one', 'two'); fs.renameSync('two', 'a/two');",
      "fs.cpSync('a', 'c/copy', { recursive: true }); fs.renameSync('c/copy', 'moved');",
      "fs.rmSync('a', { recursive: true }); fs.rmdirSync('c');",
      "fs.rmdirSync(fs.mkdtempSync(path.join(require('os').tmpdir(), 't')));",
      "console.log(fs.readdirSync('.').sort().join(), fs.readFileSync(fs.realpathSync('moved/b/one'), 'utf8'));",
    ],
    'main.js,moved one\n',
  ),
  single(
    'files through promises, callbacks and streams',
    'main.mjs',
    [
      "import { createReadStream, createWriteStream, rename } from 'node:fs';",
      "import * as fs from 'node:fs/promises';",
      "import { pipeline } from 'node:stream/promises';",
      "await fs.mkdir('a/b', { recursive: true });",
      "const file = await fs.open('a/one', 'w');",
      "await file.write('one'); await file.sync(); await file.close();",
      "await pipeline(createReadStream('a/one'), createWriteStream('two'));",
      "await fs.rename('two', 'a/b/two'); await fs.cp('a', 'c', { recursive: true });",
      "await fs.rm('a', { recursive: true });",
      "console.log(await new Promise((done) => rename('c/b/two', 'three', done)));",
      "console.log(await fs.readFile(await fs.realpath('three'), 'utf8'), (await fs.readdir('.')).sort().join());",
    ],
    'null\none c,main.mjs,three\n',
  ),
  single(
    'arguments, /dev/stdin and UTF-8 in Node',
    'main.js',
    ["console.log(process.argv.slice(2).join('|'), require('fs').readFileSync('/dev/stdin', 'utf8'));"],
    '--help|dua kata|🌸 こんにちは\n',
    { args: ['--help', 'dua kata', '🌸'], stdin: 'こんにちは' },
  ),
  single(
    '/dev/stdin through a callback',
    'main.js',
    ["require('fs').readFile('/dev/stdin', 'utf8', (error, text) => console.log(error, text));"],
    'null é\n',
    { stdin: 'é' },
  ),
  single(
    '/dev/stdin as a stream',
    'main.js',
    ["require('fs').createReadStream('/dev/stdin', 'utf8').on('data', console.log);"],
    'é\n',
    { stdin: 'é' },
  ),
  single(
    'readline',
    'main.mjs',
    [
      "import { createInterface } from 'node:readline';",
      'for await (const line of createInterface({ input: process.stdin })) console.log(line * 2);',
    ],
    '2\n4\n',
    { stdin: '1\n2\n' },
  ),
  single(
    'much output just before process.exit',
    'main.js',
    ["for (let i = 0; i < 20000; i++) console.log('123456789');", "console.log('end');", 'process.exit(0);'],
    /^[\d\n]{200000}end\n$/,
  ),
  single(
    'node:test and assert',
    'main.js',
    ["require('node:test')('adds', () => require('node:assert').equal(1 + 1, 2));"],
    /pass 1\n. fail 0/,
  ),
];

const PYTHON = [
  single(
    'arguments, input, UTF-8 and exit() in Python',
    'main.py',
    ['import sys', "print('|'.join(sys.argv), input(), sys.stdin.read(), end='')", 'exit()', "print('late')"],
    'main.py|--help|"dua" kata|🌸 こんにちは é',
    { args: ['--help', '"dua" kata', '🌸'], stdin: 'こんにちは\né' },
  ),
  single(
    'csv, json, sqlite3, zoneinfo, hashlib and ssl',
    'main.py',
    [
      'import csv, datetime, hashlib, json, sqlite3, ssl, zoneinfo',
      "with open('a.csv', 'w', newline='') as file: csv.writer(file).writerows([['é', 1], ['b', 2]])",
      "with sqlite3.connect('a.db') as db:",
      "    db.execute('create table t (name, n int)')",
      "    db.executemany('insert into t values (?, ?)', csv.reader(open('a.csv')))",
      "print(json.dumps(sqlite3.connect('a.db').execute('select max(name), sum(n) from t').fetchone()))",
      "print(datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo('Asia/Jakarta')))",
      "print(hashlib.sha256(b'abc').hexdigest()[:8])",
    ],
    '["\\u00e9", 3]\n1970-01-01 07:00:00+07:00\nba7816bf\n',
  ),
  single(
    'asyncio and time.sleep',
    'main.py',
    [
      'import asyncio, time',
      'async def double(n):',
      '    await asyncio.sleep(0.02)',
      '    return n * 2',
      'async def main(): return await asyncio.gather(double(1), asyncio.wait_for(double(2), 60))',
      'start = time.monotonic()',
      'time.sleep(0.1)',
      'print(time.monotonic() - start > 0.09, asyncio.run(main()), asyncio.run(double(3)))',
    ],
    'True [2, 4] 6\n',
  ),
  single(
    'threading and ThreadPoolExecutor',
    'main.py',
    [
      'import threading',
      'from concurrent.futures import ThreadPoolExecutor',
      'with ThreadPoolExecutor(8) as pool: print(sum(pool.map(abs, range(10))))',
      "threading.Timer(0.05, print, ['after the end']).start()",
    ],
    '45\nafter the end\n',
    { onPyodide: /RuntimeError: Pyodide cannot start threads\n$/ },
  ),
  single(
    'shutil, pathlib, tempfile, renaming and truncating',
    'main.py',
    [
      'import os, pathlib, shutil, tempfile',
      "os.makedirs('a/b')",
      "pathlib.Path('one').write_text('one!')",
      "os.truncate('one', 3); os.rename('one', 'a/one'); os.replace('a/one', 'a/b/one')",
      "shutil.copytree('a', 'c'); shutil.move('c/b', 'moved'); os.rename('a/b', 'c/b')",
      "pathlib.Path('moved/one').rename('two'); shutil.copy2('two', 'three')",
      "for folder in ['a', 'c', 'moved']: shutil.rmtree(folder)",
      'with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile(dir=folder) as file:',
      "    file.write(b'x'); file.flush(); os.fsync(file.fileno())",
      "print(sorted(os.listdir()), open('three').read())",
    ],
    "['main.py', 'three', 'two'] one\n",
  ),
  {
    name: 'local imports and an installed package',
    files: {
      'app/main.py': code('import boot, greeter', 'from lib.maths import two', 'print(boot.name, two, greeter.hello)'),
      'app/boot.py': "name = 'mine'",
      'app/lib/maths.py': 'two = 2',
      '.python_packages/greeter/__init__.py': "hello = 'halo'",
    },
    entry: 'app/main.py',
    output: 'mine 2 halo\n',
  },
  single(
    'unittest, dataclasses, pickle and atexit under __main__',
    'main.py',
    [
      'import atexit, dataclasses, pickle, unittest',
      '@dataclasses.dataclass',
      'class Point:',
      '    x: int',
      'class Test(unittest.TestCase):',
      '    def test_pickle(self): self.assertEqual(pickle.loads(pickle.dumps(Point(1))), Point(1))',
      'import sys',
      "atexit.register(print, 'bye', file=sys.stderr)",
      "if __name__ == '__main__': unittest.main()",
    ],
    /Ran 1 test in .*\n\nOK\nbye\n$/,
  ),
  single(
    "a traceback with only the member's frames",
    'main.py',
    ['def fail():', '    raise ValueError("boom")', 'fail()'],
    /^Traceback.*\n {2}File "main\.py", line 3, in <module>\n( {4}.*\n)+ {2}File "main\.py", line 2, in fail\n( {4}.*\n)+ValueError: boom\n$/,
  ),
  single(
    "a chained traceback with only the member's frames",
    'main.py',
    ['import os', "try: os.rename('missing', 'b')", "except OSError: raise ValueError('boom')"],
    /^(?![\s\S]*boot\.py)[\s\S]*FileNotFoundError[\s\S]*ValueError: boom\n$/,
  ),
  single(
    'sys.excepthook',
    'main.py',
    [
      'import sys',
      'sys.excepthook = lambda kind, error, trace: print(error, trace.tb_lineno)',
      "raise OSError('boom')",
    ],
    'boom 3\n',
  ),
  single(
    'a deep memoised recursion',
    'main.py',
    [
      'import functools, sys',
      'sys.setrecursionlimit(10**5)',
      'total = functools.lru_cache(None)(lambda n: n and n + total(n - 1))',
      // Pyodide's stack is JavaScript's, and Python 3.12 and 3.13 have a lower limit of their own.
      "print(total(8000 if sys.platform == 'linux' and sys.version_info[1] not in (12, 13) else 100) > 0)",
    ],
    'True\n',
  ),
  single('a Python syntax error', 'main.py', ['x = 1', 'def ('], /^ {2}File "main\.py", line 2\n[\s\S]*SyntaxError/),
  {
    name: 'a native module that cannot be loaded',
    files: { 'main.py': 'import fast', '.python_packages/fast.abi3.so': 'not a library' },
    entry: 'main.py',
    output: /ImportError: .*fast\.abi3\.so/,
    onPyodide: /ImportError: Pyodide cannot load native code/,
  },
];

/** Programs that must just work, in every tier. `output` is what they print, unless `onPyodide` applies. */
export const ORDINARY = [...NODE, ...WITH_LIBRARIES, ...PYTHON];
