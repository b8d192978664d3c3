// Reads a file's column as a whole, since one cell often shows how the others are meant.
import type { GridRow } from '../../documents/index.ts';
import { dateOfDayNumber } from '../export/xlsx.ts';
import { MAX_DECIMALS } from '../limits.ts';
import type { ColumnType, Value } from '../types.ts';
import { orderOf } from '../values/dates.ts';
import { formatNumber } from '../values/format.ts';
import { Misfit } from '../values/misfit.ts';
import { type DecimalMark, decimalMarkOf } from '../values/numbers.ts';
import { BLANK, type Notation, tidy, type ValueReader } from '../values.ts';
import { forEachRow } from './layout.ts';

type Cell = GridRow['cells'][number];

const named = (words: string): RegExp => new RegExp(`(?<![a-z])(?:${words})(?![a-z])`, 'i');
const CODE_NAME = named('hp|wa|whatsapp|telp|telepon|phone|ni[kmps]|nisn|npm|kode|code|rekening|rek|kelas|class');
const DATE_NAME = named('tanggal|tgl|date|tempo|deadline');
const MONEY_NAME = named(
  'rp|idr|rupiah|jumlah|jml|nominal|harga|biaya|bayar|iuran|kas|uang|saldo|setoran|tagihan|denda|gaji|ongkir|total|' +
    'masuk|keluar|pemasukan|pengeluaran|debit|debet|kredit|amount|price|cost|fee|paid|balance',
);
/** Under such a name, smaller numbers are more likely counts. */
const LEAST_AMOUNT = 500;
/** A phone number or a code, which would lose its first sign as a number. */
const CODE = /^(?:0\d|\+\d{2}[\d -]{7}|628\d{8})/;
const IN_RUPIAH = /rp|idr|\d ?(?:rb|ribu|jt|juta)|[.,]-$/i;
/** A date cell that has lost its format, from 2009 to 2036. A round one is an amount in the wrong column. */
const DAY_NUMBER = /^4\d\d(?!00)\d\d$/;
const HAS_YEAR = /\D\d{4}|\d{4}\D|\d[/.-]\w+[/.-]\d\d/;
const HAS_TIME = /\d:\d\d/;

export class FileColumn {
  readonly #marks = new Set<DecimalMark | undefined>();
  readonly #orders = new Set<ReturnType<typeof orderOf>>();
  #roundMark: DecimalMark | undefined;
  #notation: Notation = {};

  constructor(
    private readonly reader: ValueReader,
    private readonly rows: readonly GridRow[],
    readonly index: number,
    private readonly signal: AbortSignal,
  ) {}

  /** The decimal marks that its cells show. */
  get marks(): DecimalMark[] {
    return [...this.#marks].filter((mark) => mark !== undefined);
  }

  /** Nothing in it shows whether the day or the month comes first. */
  get isOrderAssumed(): boolean {
    return this.#orders.has('either') && !this.#orders.has('day') && !this.#orders.has('month');
  }

  survey(): Promise<void> {
    return this.#forEachCell((cell, text) => {
      if (typeof cell === 'number' || !/\d[.,/-]/.test(text)) return;
      this.#marks.add(decimalMarkOf(text));
      this.#orders.add(orderOf(text));
      if (/^[1-9]\d{0,2}[.,]000$/.test(text)) this.#roundMark = text.includes('.') ? ',' : '.';
    });
  }

  /** `fileMarks` are those of every column. They count where this one shows nothing itself. */
  settle(fileMarks: readonly DecimalMark[]): void {
    const marks = new Set(this.marks.length > 0 ? this.marks : this.#roundMark ? [this.#roundMark] : fileMarks);
    this.#notation = {
      mark: marks.size === 1 ? [...marks][0] : undefined,
      isMonthFirst: this.#orders.has('month') && !this.#orders.has('day'),
    };
  }

  read(type: ColumnType, cell: Cell = ''): Value | null | Misfit {
    if (type === 'date' && DAY_NUMBER.test(`${cell}`)) return dateOfDayNumber(Number(cell));
    if (typeof cell === 'string') return this.reader.read(type, cell, this.#notation);
    // A formula such as =10/3 leaves more decimals than a table keeps.
    const text = type === 'text' ? `${cell}` : formatNumber(Number(cell.toFixed(MAX_DECIMALS)), 'en');
    return this.reader.read(type, text, { mark: '.' });
  }

  /** The type that all of its cells fit. If most fit one, but not `odd`, that makes it text. */
  async infer(name: string): Promise<{ type: ColumnType; odd?: GridRow | undefined }> {
    const tallies = (['money', 'date', 'number', 'yesno'] as const).map((type) => ({
      type,
      misses: 0,
      odd: undefined as GridRow | undefined,
    }));
    let [count, largest, isCode, isRupiah] = [0, 0, CODE_NAME.test(name) && !MONEY_NAME.test(name), false];
    const needsYear = !DATE_NAME.test(name);
    await this.#forEachCell((cell, text, row) => {
      count += 1;
      isCode ||= CODE.test(text);
      for (const tally of tallies) {
        if (tally.misses > this.rows.length / 2) continue;
        const value = this.read(tally.type, cell);
        if (tally.type === 'money' && typeof value === 'number') {
          largest = Math.max(largest, Math.abs(value));
          isRupiah ||= IN_RUPIAH.test(text);
        }
        // What is ambiguous counts as fitting, so that it is refused and not quietly kept as text.
        const fits = !(value instanceof Misfit) || (value.isAmbiguous && /\d/.test(text));
        if (fits && (tally.type !== 'date' || !(HAS_TIME.test(text) || (needsYear && !HAS_YEAR.test(text))))) continue;
        tally.misses += 1;
        tally.odd ??= row;
      }
    });

    const isMoney = isRupiah || (MONEY_NAME.test(name) && largest >= LEAST_AMOUNT);
    const [best] = tallies
      .filter(({ type }) => (type === 'money' ? isMoney && !isCode : type !== 'number' || !isCode))
      .sort((a, b) => a.misses - b.misses);
    if (!best || best.misses >= count / 2) return { type: 'text' };
    // Money that became text would drop out of every total.
    return best.misses === 0 || best.type === 'money' ? { type: best.type } : { type: 'text', odd: best.odd };
  }

  #forEachCell(visit: (cell: Cell, text: string, row: GridRow) => void): Promise<void> {
    return forEachRow(this.rows, this.signal, (row) => {
      const cell = row.cells[this.index] ?? '';
      const text = tidy(`${cell}`);
      if (!BLANK.test(text)) visit(cell, text, row);
    });
  }
}
