import type { Usage } from '../../../chat/actions/action.ts';

type Pair = readonly [syntax: string, about: string];

const usage = (id: Pair, en: Pair): Usage => ({
  syntax: { id: `/tabel ${id[0]}`, en: `/table ${en[0]}` },
  about: { id: id[1], en: en[1] },
});

export const usages = {
  new: usage(
    ['baru <nama> <kolom>[:jenis] …', 'buat tabel; jenisnya teks, angka, uang, tanggal, yatidak atau orang'],
    ['new <name> <column>[:type] …', 'start a table; types are text, number, money, date, yesno and person'],
  ),
  list: usage(['daftar', 'tabel di chat ini'], ['list', "this chat's tables"]),
  add: usage(
    ['tambah <nama> <isi> | <isi> …', 'tambah baris; bisa juga kolom=isi, dan beberapa baris sekaligus'],
    ['add <name> <value> | <value> …', 'add a row; column=value works too, and so do several lines'],
  ),
  show: usage(
    ['lihat <nama> [saringan] [halaman]', 'lihat isinya; #3 untuk satu baris, "urut -kolom" dari yang terbesar'],
    ['show <name> [filter] [page]', 'its rows; #3 for one row, "sort -column" for the largest first'],
  ),
  sum: usage(
    ['total <nama> [kolom] [per <kolom>] [saringan]', 'jumlahkan atau hitung; bisa juga per hari, bulan atau tahun'],
    ['sum <name> [column] [by <column>] [filter]', 'add up or count; also by day, month or year'],
  ),
  missing: usage(
    ['belum <nama> [menurut <kolom>] [saringan]', 'anggota yang belum punya baris'],
    ['missing <name> [by <column>] [filter]', 'members who have no row'],
  ),
  set: usage(
    ['ubah <nama> <baris> <kolom>=<isi>', 'ubah satu baris'],
    ['set <name> <row> <column>=<value>', 'change a row'],
  ),
  rm: usage(['hapus <nama> <baris> …', 'hapus baris menurut nomornya'], ['rm <name> <row> …', 'remove rows by number']),
  undo: usage(
    ['batal <nama> [nomor]', 'batalkan perubahan terakhir, atau satu dari riwayat'],
    ['undo <name> [number]', 'take back the last change, or one from the history'],
  ),
  history: usage(['riwayat <nama> [halaman]', 'siapa mengubah apa'], ['history <name> [page]', 'who changed what']),
  column: usage(
    ['kolom <nama> tambah|ganti|hapus <kolom>[:jenis] [nama baru]', 'tambah, ganti nama atau hapus kolom'],
    ['column <name> add|rename|remove <column>[:type] [new name]', 'change its columns'],
  ),
  info: usage(
    ['info <nama>', 'kolom, pengurus, izin dan link-nya'],
    ['info <name>', 'its columns, keepers, rights and link'],
  ),
  publish: usage(['terbitkan <nama>', 'buka halaman web-nya'], ['publish <name>', 'open its ready-made page']),
  unpublish: usage(['tutup <nama>', 'tutup halaman itu'], ['unpublish <name>', 'close that page']),
  allow: usage(
    ['izin <nama> tambah|baca pengurus|anggota|siapapun', 'atur siapa yang boleh menambah atau membaca'],
    ['allow <name> add|read keepers|members|anyone', 'choose who may add or read'],
  ),
  keeper: usage(
    ['pengurus <nama> [hapus] @orang', 'angkat atau berhentikan pengurus'],
    ['keeper <name> [remove] @person', 'name or remove a keeper'],
  ),
  once: usage(['sekali <nama> on|off', 'satu baris per orang'], ['once <name> on|off', 'one row from each person']),
  notify: usage(
    ['kabari <nama> on|off', 'umumkan di sini baris dari halamannya'],
    ['notify <name> on|off', 'announce rows from its page here'],
  ),
  import: usage(
    ['impor <nama>', 'ambil baris dari file CSV atau Excel yang kamu kirim atau balas'],
    ['import <name>', 'take rows from a CSV or Excel file that you send or reply to'],
  ),
  export: usage(['ekspor <nama> [csv|xlsx]', 'kirim sebagai file'], ['export <name> [csv|xlsx]', 'send it as a file']),
  attach: usage(
    ['sambung <nama>', 'sambungkan ke situs dan program workspace yang aktif'],
    ['attach <name>', "attach it to the current workspace's site and programs"],
  ),
  detach: usage(['lepas <nama>', 'lepaskan dari semua workspace'], ['detach <name>', 'detach it from every workspace']),
  delete: usage(['buang <nama>', 'hapus seluruh tabel'], ['delete <name>', 'delete the whole table']),
  restore: usage(
    ['pulihkan <nama>', 'kembalikan tabel yang dihapus'],
    ['restore <name>', 'bring a deleted table back'],
  ),
  help: usage(['bantuan', 'daftar ini, dan cara menyaring'], ['help', 'this list, and how to filter']),
};
