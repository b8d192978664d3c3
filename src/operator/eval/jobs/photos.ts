import { readFile } from 'node:fs/promises';
import { built } from '../../../base/installation.ts';
import { demandFigure, type Job } from '../job.ts';

/** The total that is printed on each. */
const RECEIPTS = { 'warung.png': 47_500, 'fotokopi.png': 23_800, 'toko.png': 86_200 };

export const PHOTO_JOBS: readonly Job[] = [
  {
    name: 'album',
    tokens: 5200,
    async run(group) {
      const photos = Object.keys(RECEIPTS).map(async (name) => ({
        name: 'struk.png',
        mime: 'image/png',
        bytes: await readFile(built(`operator/eval/receipts/${name}`)),
      }));
      const { text } = await group.ask(
        'tolong jumlahin semua struk ini, totalnya berapa?',
        ...(await Promise.all(photos)),
      );
      demandFigure(
        'answer',
        text,
        Object.values(RECEIPTS).reduce((sum, total) => sum + total),
      );
    },
  },
];
