#!/usr/bin/env node
// The `ai-haikaru` command. It needs no sh, so `npm start` uses it on Windows too.
import { readFileSync } from 'node:fs';

const USAGE = `ai-haikaru [doctor | eval [job…] | --help | --version]

Menjalankan bot. Pengaturan (.env) dan datanya ada di folder saat ini.
  doctor   periksa instalasi, juga saat bot berjalan; kode keluar 1 kalau ada yang gagal
  eval     uji modelmu dengan permintaan anggota; memakai token

Starts the bot. Its settings (.env) and its data are in the current folder.
  doctor   check the installation, also while the bot runs; exit code 1 if a check fails
  eval     test your model on members' jobs; this spends tokens`;

const option = process.argv.slice(2).join(' ');
if (option === '') {
  await import('../dist/main.js');
} else if (option === 'doctor') {
  await import('../dist/app/doctor.js');
} else if (option === '--version' || option === '-v') {
  console.log(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
} else if (/^(doctor |eval )?(--help|-h)$/.test(option)) {
  console.log(USAGE);
} else if (process.argv[2] === 'eval') {
  await import('../dist/app/eval.js');
} else {
  console.error(`Opsi tidak dikenal / Unknown option: ${option}\n\n${USAGE}`);
  process.exitCode = 2;
}
