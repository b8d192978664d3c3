import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { toolCalls, toolResults } from '../../support/gateway.ts';

/** Saved by LibreOffice, openpyxl, XlsxWriter, xlwt, ReportLab and qpdf. The locked ones open with "rahasia". */
export const sample = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));

export const file = (name, bytes = sample(name)) => ({
  name,
  mime: 'application/octet-stream',
  base64: Buffer.from(bytes).toString('base64'),
});

/** A sample with one of its XML parts changed. */
export function edited(name, part, change) {
  const parts = unzipSync(sample(name));
  return file(name, zipSync({ ...parts, [part]: strToU8(change(strFromU8(parts[part]))) }, { level: 1 }));
}

/** What the model gets from each of its calls, when asked about a file. */
export async function modelReads({ gateway, say }, extra, ...inputs) {
  gateway.script(toolCalls(...(inputs.length ? inputs : [{}]).map((input) => ['read_document', input])), 'ok');
  await say('ani', 'isinya apa?', extra);
  return toolResults(gateway.requests.at(-1));
}

export const withoutName = (result) => result.replace(/^#.*\n/, '');
