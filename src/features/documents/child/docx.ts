import type { Language } from '../../../base/phrase.ts';
import { documentLabels as labels } from '../phrases.ts';
import { type Listing, Numbering } from './numbering.ts';
import type { OfficeFile } from './office.ts';
import type { Section } from './section.ts';
import { tagsOf } from './xml.ts';

const MAX_COLUMNS = 63;
/** A second copy for old programs, text that tracked changes removed, former properties, and tab stops. */
const IGNORED = ['Fallback', 'del', 'moveFrom', 'pPrChange', 'rPrChange', 'tabs'];
/** What stands for an element's start and end. Without the last five, an equation's ½ would read as 12. */
const MARKS = new Map<string, readonly [string, string]>([
  ['tab', ['\t', '']],
  ['br', ['\n', '']],
  ['cr', ['\n', '']],
  ['noBreakHyphen', ['-', '']],
  ['num', ['(', ')']],
  ['den', ['/(', ')']],
  ['sup', ['^(', ')']],
  ['sub', ['_(', ')']],
  ['rad', ['√(', ')']],
]);

export async function* readDocx(office: OfficeFile, main: string, language: Language): AsyncGenerator<Section> {
  const numbering = new Numbering(await office.linked(main, 'numbering'), await office.linked(main, 'styles'));
  const picture = `[${labels.picture[language]}]`;
  yield { lines: linesOf(await office.read(main), numbering, picture) };
  for (const notes of ['footnotes', 'endnotes']) {
    yield { lines: linesOf(await office.linked(main, notes), numbering, picture) };
  }
}

/** A line for each paragraph, and for each row of a table. */
function* linesOf(xml: Buffer, numbering: Numbering, picture: string): Generator<string> {
  let line = '';
  let listing: Listing = {};
  let openRows = 0;
  let merged = 0;
  let isRaised = false;
  let note = '';
  for (const { name, isEnd, attributes, text } of tagsOf(xml, IGNORED)) {
    line += MARKS.get(name)?.[Number(isEnd)] ?? '';
    if (!isEnd) {
      if (name === 'pStyle' || name === 'numId' || name === 'ilvl') listing[name] = attributes.val;
      else if (name === 'r') isRaised = false;
      else if (name === 'vertAlign') isRaised = attributes.val === 'superscript';
      else if (name === 'blip' || name === 'imagedata') line += picture;
      else if (name === 'footnote' || name === 'endnote') note = attributes.id ?? '';
      else if (name === 'footnoteRef' || name === 'endnoteRef') line += `[^${note}]:`;
      else if (name === 'footnoteReference' || name === 'endnoteReference') line += `[^${attributes.id}]`;
      else if (name === 'gridSpan') merged = Math.min(Math.max(Number(attributes.val) - 1, 0), MAX_COLUMNS);
      else if (name === 'tr') {
        openRows++;
        line += '| ';
      }
      continue;
    }
    if (name === 't') line += isRaised && text.trim() ? `^(${text})` : text;
    else if (name === 'pPr') {
      line += numbering.next(listing);
      listing = {};
    } else if (name === 'tc') {
      line = `${line.replaceAll('\n', ' ').trimEnd()} | ${'| '.repeat(merged)}`;
      merged = 0;
    } else if (name === 'tr') openRows--;
    if (name !== 'p' && name !== 'tr') continue;
    if (openRows > 0) line += ' ';
    else {
      if (line.trim()) yield line.trimEnd();
      line = '';
    }
  }
}
