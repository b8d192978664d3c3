import type { ColumnType, Table } from '../../../features/tables/index.ts';
import { type Answer, demand, demandWords, type Group, type Job } from '../job.ts';
import { evalPhrases as phrases } from '../phrases.ts';

const VISITOR = 'Dewi Lestari';
const SAMPLES: Readonly<Record<ColumnType, string>> = {
  text: VISITOR,
  person: VISITOR,
  number: '2',
  money: '20000',
  date: '2025-08-17',
  yesno: 'ya',
};

export const DATA_PAGE_JOBS: readonly Job[] = [
  {
    name: 'sign-up',
    tokens: 7900,
    async run(group) {
      const answer = await group.ask(
        'bikinin web pendaftaran Lomba Futsal di Lapangan Garuda. nama lomba dan tempatnya ditulis di atas. ' +
          'siapa aja bisa isi nama dan kelas tanpa login, dan yang udah daftar kelihatan di situ. kirim linknya ya',
      );
      await demandSharedPage(group, answer, ['Lomba Futsal', 'Lapangan Garuda']);
    },
  },
  {
    name: 'quiz',
    tokens: 8200,
    async run(group) {
      const answer = await group.ask(
        'bikinin web kuis 3 soal: ibu kota Jawa Timur (Surabaya), ibu kota Bali (Denpasar), ibu kota Maluku (Ambon). ' +
          'pemain cukup isi nama tanpa login, dan ada papan peringkat skor semua pemain. kirim linknya ya',
      );
      const { columns } = await demandSharedPage(group, answer, ['Surabaya', 'Denpasar', 'Ambon']);
      demand(
        columns.some(({ type }) => type === 'number'),
        phrases.noScores,
      );
    },
  },
];

/** No browser runs here, so it reads the page's code, and then does by itself what that code would. */
async function demandSharedPage(group: Group, answer: Answer, facts: readonly string[]): Promise<Table> {
  const page = await group.visit(answer);
  const scripts = [...page.matchAll(/<script[^>]*\ssrc=["'](?:\/site\/\w+\/)?([\w.][\w./-]*)["'?]/g)];
  const code = [page, ...(await Promise.all(scripts.map(([, path]) => group.visit(answer, path))))].join('\n');
  demandWords('page', code, ...facts);

  const table = (await group.tables()).find(({ name }) => code.includes(name));
  const writesAndReads = [/haikaru\.table\(/, /\.add\(|_haikaru\/tables\//, /\.(?:watch|list)\(/];
  demand(table && writesAndReads.every((call) => call.test(code)), phrases.noSharedTable);
  const [finding] = /\S+:\d+: .*/.exec((await group.ask('/ws publish')).text) ?? [];
  demand(!finding, phrases.brokenPage(finding ?? ''));

  const path = `_haikaru/tables/${encodeURIComponent(table.name)}`;
  const row = Object.fromEntries(table.columns.map(({ name, type }) => [name, SAMPLES[type]]));
  demand(await group.post(answer, path, row), phrases.refusesVisitors(table.name));
  demandWords('table', await group.visit(answer, path), VISITOR);
  return table;
}
