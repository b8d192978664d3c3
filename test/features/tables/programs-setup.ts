import { startBot } from '../../support/bot.ts';

/** Ani keeps `kas`, and has attached it to a workspace that Budi may use too. */
export async function withAttachedFund(values) {
  const bot = await startBot({ BOT_TIMEZONE: 'Asia/Jayapura', RUN_MIN_TIER: 'basic', ...values });
  const say = (from, text, extra) => bot.say(from, text, { group: 'kelas', admin: from === 'Ani', ...extra });
  await say('Budi', 'pagi', { addressed: false });
  for (const command of [
    '/table new kas nama:person jumlah:money tanggal:date catatan',
    '/table add kas Ani | 15rb | 17/8/2024 | f(x)="é"',
    '/ws new hitung group',
    '/ws share @Budi',
    '/table attach kas',
  ]) {
    await say('Ani', command);
  }
  await say('Budi', '/ws use hitung');
  async function run(from, path, code, extra) {
    await say(from, `/ws write ${path}\n${code}`, extra);
    return say(from, `/ws run ${path}`, extra);
  }
  return { ...bot, say, run };
}

const inJavaScript = (load) => `${load}
(async () => {
  const kas = table('kas');
  const { id } = await kas.add({ nama: 'budi', jumlah: '20rb', tanggal: new Date('2024-12-31T16:00Z') });
  await kas.update(id, { jumlah: 25000 });
  for (const row of await kas.list()) console.log([row.id, row.nama, row.jumlah, row.tanggal, row.catatan].join('|'));
  await kas.remove(id);
  await kas.add({ jumlah: 'banyak' }).catch((error) => console.log('refused', error.message));
  console.log('hour', new Date(0).getHours());
})();`;

/** Each does the same, and its reply matches `REPLY`. */
export const PROGRAMS = {
  'a.js': inJavaScript("const { table } = require('haikaru');"),
  'a.mjs': inJavaScript("import { table } from 'haikaru';"),
  'a.ts': inJavaScript("import haikaru from 'haikaru'; const { table } = haikaru;"),
  'a.py': `import datetime, haikaru
kas = haikaru.table('kas')
id = kas.add({'nama': 'budi', 'jumlah': '20rb', 'tanggal': datetime.datetime(2025, 1, 1, 1)})['id']
kas.update(id, jumlah=25000)
for row in kas.list(): print(row['id'], row['nama'], row['jumlah'], row['tanggal'], row['catatan'], sep='|')
kas.remove(id)
try: kas.add({'jumlah': 'banyak'})
except haikaru.Error as error: print('refused', error)
print('hour', datetime.datetime.fromtimestamp(0).hour)`,
};

export const REPLY =
  /1\|Ani\|15000\|2024-08-17\|f\(x\)="é"\n(\d+)\|Budi\|25000\|2025-01-01\|\nrefused [^\n]*banyak.*\nhour 9\n.*✅ kas, by the program: added #\1; changed #\1; removed #\1$/s;
