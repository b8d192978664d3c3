// Whatever is written here reads back as the same value, in either language.
import type { Language, Phrase } from '../../../base/phrase.ts';
import { valueLabels as labels } from '../phrases/values.ts';
import type { Author, ColumnType, Decimal, Row, Table, Value } from '../types.ts';

/** Empty for an empty cell. */
export function formatValue(type: ColumnType, value: Value | null | undefined, language: Language): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'object') return value.name;
  if (typeof value === 'boolean') return (value ? labels.yes : labels.no)[language];
  if (typeof value === 'number') return formatSum(type, `${value}`, language);
  return type === 'date' ? formatDate(value, language) : value;
}

export function formatSum(type: ColumnType, sum: Decimal, language: Language): string {
  if (type !== 'money') return formatNumber(sum, language);
  return sum.replace(/\B(?=(?:\d{3})+$)/g, language === 'id' ? '.' : ',').replace(/^-?/, '$&Rp');
}

/** Without grouping, and with a fourth decimal where three could be taken for thousands. */
export function formatNumber(number: number | Decimal, language: Language): string {
  const plain = `${number}`.replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&0');
  return language === 'id' ? plain.replace('.', ',') : plain;
}

/** Totals by month or year have keys without a day. */
function formatDate(date: string, language: Language): string {
  const [year, month, day] = date.split('-');
  return [Number(day), labels.months[language].split(' ')[Number(month) - 1], year].filter(Boolean).join(' ');
}

export function formatAuthor(author: Author, language: Language): string {
  return typeof author === 'string' ? labels[author][language] : author.name;
}

/** On one line, so that a cell cannot pass for another row: "#3 nama: Ani · jumlah: Rp15.000". */
export function formatRow({ columns }: Pick<Table, 'columns'>, row: Pick<Row, 'number' | 'cells'>): Phrase {
  const inLanguage = (language: Language): string => {
    const cells = columns
      .filter(({ id }) => row.cells[id] !== undefined)
      .map(({ id, name, type }) => `${name}: ${formatValue(type, row.cells[id], language)}`);
    return `#${row.number} ${cells.join(' · ')}`.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ');
  };
  const en = inLanguage('en');
  return { id: inLanguage('id'), en, ...(en.includes('/ws ') && { model: en }) };
}

/** `kas-kelas` as `Kas kelas`. */
export function titleOf({ name }: { readonly name: string }): string {
  return name.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase());
}
