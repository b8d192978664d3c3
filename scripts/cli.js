#!/usr/bin/env node
// The `ai-haikaru` command. It needs no sh, so `npm start` uses it on Windows too.
import { readFileSync } from 'node:fs';

const USAGE = `ai-haikaru [--help | --version]

Menjalankan bot. Pengaturan (.env) dan datanya ada di folder saat ini.
Starts the bot. Its settings (.env) and its data are in the current folder.`;

const [option] = process.argv.slice(2);
if (option === undefined) {
  await import('../dist/main.js');
} else if (option === '--version' || option === '-v') {
  console.log(JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version);
} else if (option === '--help' || option === '-h') {
  console.log(USAGE);
} else {
  console.error(`Opsi tidak dikenal / Unknown option: ${option}\n\n${USAGE}`);
  process.exitCode = 2;
}
