import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { DiskBudget } from '../../../src/base/store/disk-budget.ts';
import { DiskAllowance } from '../../../src/features/workspaces/quota.ts';
import { tempDir } from '../../support/basics.ts';

const MB = 2 ** 20;

/** Three old photos of 1 MB, and a program that has written `written` bytes which nothing has booked. */
async function setUp(DISK_BUDGET_MB, written) {
  const home = prepareHome(tempDir());
  for (const age of [1, 2, 3]) {
    writeFileSync(join(home.media, `${age}`), Buffer.alloc(MB));
    utimesSync(join(home.media, `${age}`), 9 - age, 9 - age);
  }
  const budget = new DiskBudget({ home, settings: { DISK_BUDGET_MB }, log: { warn() {} } });
  await budget.used();
  writeFileSync(join(home.workspaces, 'big'), Buffer.alloc(written));
  return { budget, allowance: new DiskAllowance({ bytes: 0 }, undefined, budget), media: home.media };
}

test("looks at a program's files that overlap, or come late, book them once", async () => {
  const { budget, allowance } = await setUp(20, MB);
  await Promise.all([allowance.tryBook(MB), allowance.tryBook(MB)]);
  await allowance.settle({ bytes: MB });
  await allowance.tryBook(2 * MB);
  expect(await budget.used()).toBe(4 * MB);
});

test.for([
  [1.5, ['1', '2']],
  [2.5, ['1']],
])('a count between the writing of %d MB and its booking costs no media and no refusal', async ([mb, kept]) => {
  const { budget, allowance, media } = await setUp(4, mb * MB);
  budget.forget();
  await budget.used();
  expect(await allowance.tryBook(mb * MB)).toBe(true);
  await allowance.settle({ bytes: mb * MB });
  expect(readdirSync(media)).toEqual(kept);
});
