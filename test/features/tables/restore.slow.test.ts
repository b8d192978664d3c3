import { expect, test } from 'vitest';
import { restore } from '../../../src/operator/console/data.ts';
import { startBot } from '../../support/bot.ts';
import { JUMLAH, KELAS, serviceOf, startWithTable } from './service-setup.ts';

test('a snapshot brings the rows back, but undoes no take-down and no forgetting', async () => {
  const { bot, stop, dir, say, service, ani, budi, id, siteId, pay } = await startWithTable();
  await pay(budi, 15_000);
  await service.configure(ani, id, { published: true });
  await bot.backups.take('manual');
  await service.remove(ani, id, [1]);
  service.setTakenDown(id, true);
  await say('budi', '/forget me', KELAS);

  await restore('1 confirm', { bot, whileStopped: (work) => stop().then(work) });
  const restored = serviceOf(await startBot({}, { dir }));
  expect(restored.service.published(siteId)).toBeUndefined();
  expect(await restored.service.rows(await restored.member('ani'), id)).toMatchObject({
    table: { takenDown: true },
    rows: [{ by: 'forgotten', cells: { [JUMLAH]: 15_000 } }],
  });
});
