// An npm registry and a Python index on loopback, with real archives.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles } from '../scripts/stand-in.ts';
import { tempDir } from './basics.ts';

export async function startRegistry() {
  const routes = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.writeHead(routes.has(request.url) ? 200 : 404).end(routes.get(request.url));
  }).listen(0, '127.0.0.1');
  const seen = { connections: 0 };
  server.on('connection', () => seen.connections++);
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;

  function addNpm(name, { version = '1.0.0', files = {}, ...fields } = {}) {
    const [dir, manifest] = [tempDir(), { name, version, ...fields }];
    const index = `module.exports = '${name} ${version}';`;
    writeFiles(join(dir, 'package'), { 'package.json': JSON.stringify(manifest), 'index.js': index, ...files });
    const archive = execFileSync('tar', ['-cz', '-C', dir, 'package'], { maxBuffer: 2 ** 26 });
    const [page, path] = [`/npm/${name.replace('/', '%2f')}`, `/files/${name}-${version}.tgz`];
    const dist = { tarball: url + path, integrity: `sha512-${createHash('sha512').update(archive).digest('base64')}` };
    const versions = { ...JSON.parse(routes.get(page) ?? '{}').versions, [version]: { ...manifest, dist } };
    routes.set(path, archive).set(page, JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
    return url + path;
  }

  function addWheel(name, { requires = [], files = {} } = {}) {
    const [dir, info, file] = [tempDir(), `${name}-1.0.dist-info`, `${name}-1.0-py3-none-any.whl`];
    const needs = requires.map((each) => `Requires-Dist: ${each}\n`).join('');
    const contents = { [`${name}.py`]: `NAME = '${name}'`, ...files };
    writeFiles(dir, {
      ...contents,
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n${needs}`,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      [`${info}/RECORD`]: '',
    });
    execFileSync('python3', ['-m', 'zipfile', '-c', file, info, ...Object.keys(contents)], { cwd: dir });
    const wheel = readFileSync(join(dir, file));
    const href = `../../files/${file}#sha256=${createHash('sha256').update(wheel).digest('hex')}`;
    routes.set(`/files/${file}`, wheel);
    routes.set(`/simple/${name}/`, `<a href="${href}" data-requires-python="&gt;=3">${file}</a>`);
    return `${url}/files/${file}`;
  }

  const env = { NPM_REGISTRY_URL: `${url}/npm`, PYPI_INDEX_URL: `${url}/simple` };
  return { url, env, routes, requests, seen, addNpm, addWheel };
}
