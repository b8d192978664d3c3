import { expect, test } from 'vitest';
import { setUp } from '../features/workspaces/packages/setup.ts';

/** Blank, so that the bot uses its defaults: the public registries. */
const PUBLIC = { NPM_REGISTRY_URL: '', PYPI_INDEX_URL: '', RUN_MEMORY_MB: '' };

test('npm installs a package and its dependencies from the public registry', async (context) => {
  const { ws, put, lines, registry } = await setUp(context, PUBLIC);
  put({
    'main.mjs': "import { csvParse } from 'd3-dsv';\nconsole.log('dues', csvParse('name,dues\\nAni,5000')[0].dues);",
  });
  expect(await ws('install npm d3-dsv@3.0.1'), lines.join('\n')).toBe('Installed with npm: d3-dsv@3.0.1');
  expect(await ws('run main.mjs')).toContain('dues 5000');
  expect(await ws('install npm d3-dsv@3.0.999')).toContain('is not available');
  expect(registry.seen.connections).toBe(0);
});

test('pip installs a package and its compiled dependency from PyPI', async (context) => {
  const { ws, put, lines, registry } = await setUp(context, PUBLIC);
  put({
    'main.py': "import jinja2, markupsafe._speedups\nprint(jinja2.Template('dues {{ n | e }}').render(n='<5000'))",
  });
  expect(await ws('install pip jinja2==3.1.6'), lines.join('\n')).toMatch(/^Installed with pip: jinja2==3\.1\.6$/i);
  expect(await ws('run main.py')).toContain('dues &lt;5000');
  expect(await ws('install pip jinja2==3.1.999')).toContain('is not available');
  expect(registry.seen.connections).toBe(0);
});
