import { getDocumentProxy } from 'unpdf';
import { documentLabels as labels } from '../../i18n/documents.ts';
import type { Language } from '../../i18n/phrase.ts';
import { type Section, Unreadable } from './section.ts';

/** The only text on the pages of most scans made with a phone. */
const SCANNER_STAMP = /^.{0,30}(?:CamScanner|TapScanner)\s*$/;

export async function* readPdf(bytes: Buffer, language: Language): AsyncGenerator<Section> {
  const pdf = await getDocumentProxy(bytes, { verbosity: 0 }).catch((error: unknown) => {
    throw error instanceof Error && error.name === 'PasswordException' ? new Unreadable('lockedPdf') : error;
  });
  let hasText = false;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    page.cleanup();
    const lines = items
      .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
      .join('')
      .split('\n')
      .filter((line) => line.trim() && !SCANNER_STAMP.test(line));
    hasText ||= lines.length > 0;
    yield { title: (lines.length > 0 ? labels.page : labels.pageWithoutText)(number)[language], lines };
  }
  if (!hasText) throw new Unreadable('scanned');
}
