import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sizeBelow } from '../../src/base/store/folders.ts';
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

test('on a 512 MB server with 1 GB of disk, pandas reads a 2,000-row sheet and matplotlib draws it', async (context) => {
  const server = { ...PUBLIC, SERVER_MEMORY: '512', DISK_BUDGET_MB: '700' };
  const { ws, put, root, home, lines } = await setUp(context, server);
  put({
    'make.py': `from openpyxl import Workbook
book = Workbook()
book.active.append(["month", "name", "dues"])
for row in range(2000): book.active.append([row % 12 + 1, f"Member {row}", row])
book.save("dues.xlsx")`,
    'chart.py': `import pandas as pd, matplotlib.pyplot as plt
sheet = pd.read_excel("dues.xlsx")
sheet.groupby("month").dues.sum().plot.bar(title="Dues")
plt.savefig("chart.png")
print(len(sheet), "rows, total", sheet.dues.sum())`,
  });
  expect(await ws('install pip pandas matplotlib openpyxl'), lines.join('\n')).toMatch(/^Installed with pip/);
  expect(await ws('run make.py')).toContain('Finished');
  expect(await ws('run chart.py')).toContain('2000 rows, total 1999000');
  expect(readFileSync(join(root, 'chart.png')).toString('latin1', 1, 4)).toBe('PNG');
  expect(await sizeBelow(root)).toBeLessThan(2 ** 20);
  expect(await sizeBelow(home.packages)).toBeGreaterThan(50 * 2 ** 20);
});
