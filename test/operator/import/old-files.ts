import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { importPhrases } from '../../../src/operator/import/phrases.ts';

/** Writes a file of the earlier bot's below `data/`. Anything but bytes is written as JSON. */
export function writeOld(dir, name, content) {
  const path = join(dir, 'data', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2));
  return path;
}

export const historyOf = (chatId, history, lastUpdated = new Date().toISOString()) => ({
  chatId,
  history,
  lastUpdated,
});
export const said = ({ name, phone, lid }, clock, text, image) => ({
  role: 'user',
  text: `[${clock}] [${name}/${phone}/${lid ?? `${phone}@c.us`}]: ${text}`,
  image: image && { mimeType: 'image/jpeg', data: image.toString('base64') },
});
export const replied = (text) => ({ role: 'model', text });
export const reminder = (id, chatId, text, fromNow) => ({
  id,
  chatId,
  type: 'reminder',
  payload: { text },
  executeAt: Date.now() + fromNow,
});

/** Imports into a bot of this process, and gives the counts and the report as the console words it. */
export async function runImport({ bot }) {
  const report = await bot.importer.run(() => undefined);
  return { ...report.counts, text: importPhrases.report(report).en };
}
