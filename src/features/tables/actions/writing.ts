import { Refusal } from '../../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';
import { findColumn } from '../columns.ts';
import { changePhrases as phrases } from '../phrases/actions.ts';
import { usages } from '../phrases/usages.ts';
import { valuePhrases } from '../phrases/values.ts';
import type { NewCells, Table, Written } from '../types.ts';
import { Misfit } from '../values/misfit.ts';
import { readerFor, type ValueReader } from '../values.ts';
import { writeOptionsOf } from '../writer.ts';
import { describeChange } from './layout.ts';
import {
  choiceOf,
  columnPattern,
  namesColumns,
  numberOf,
  readAssignments,
  readColumns,
  shift,
  splitAtBars,
  splitRows,
  unquote,
} from './typed.ts';
import { type Context, confirm, misuse, type TableVerb } from './verb.ts';

/** More come as a file. */
const MAX_ROWS_TYPED = 200;
const COLUMN_VERBS = { add: ['tambah'], rename: ['ganti', 'ubah'], remove: ['rm', 'hapus'] };

export const add: TableVerb = {
  also: ['tambah', 'isi', 'catat'],
  usage: usages.add,
  needs: 'add',
  async run(context, table) {
    const { core, service, user, call, rest } = context;
    const lines = splitRows(rest, table);
    if (lines.length === 0) throw new Refusal(phrases.addWhat(table));
    if (lines.length > MAX_ROWS_TYPED) throw new Refusal(phrases.tooManyRows(MAX_ROWS_TYPED));
    const reader = readerFor(core, call.turn);
    const rows: NewCells[] = [];
    for (const line of lines) {
      try {
        const cells = namesColumns(line, table)
          ? await assigned(reader, table, line)
          : await inOrder(reader, table, line);
        if (!cells) throw new Refusal(phrases.addWhat(table));
        rows.push(cells);
      } catch (error) {
        throw error instanceof Refusal && lines.length > 1
          ? new Refusal(phrases.inLine(rows.length + 1, error.phrase))
          : error;
      }
    }
    return tell(context, await service.add(user, table.id, rows, writeOptionsOf(call.turn)));
  },
};

export const set: TableVerb = {
  also: ['ubah', 'ganti'],
  usage: usages.set,
  needs: 'add',
  async run(context, table) {
    const { core, service, user, call } = context;
    const [row, rest] = shift(context.rest);
    const number = numberOf(row);
    const cells = number !== undefined && (await assigned(readerFor(core, call.turn), table, rest));
    if (!cells) throw misuse(usages.set);
    return tell(context, await service.update(user, table.id, number, cells, writeOptionsOf(call.turn)));
  },
};

export const rm: TableVerb = {
  also: ['hapus'],
  usage: usages.rm,
  needs: 'add',
  async run(context, table) {
    const { service, user, call, rest } = context;
    const words = rest.match(/[^\s,]+/g) ?? [];
    const numbers = words.flatMap((word) => numberOf(word) ?? []);
    if (numbers.length === 0 || numbers.length < words.length) throw misuse(usages.rm);
    if (numbers.length > MAX_ROWS_TYPED) throw new Refusal(phrases.tooManyRows(MAX_ROWS_TYPED));
    const written = await service.remove(user, table.id, [...new Set(numbers)], writeOptionsOf(call.turn));
    return tell(context, written, phrases.howToUndo(table.name));
  },
};

export const undo: TableVerb = {
  also: ['batal', 'batalkan'],
  usage: usages.undo,
  needs: 'add',
  async run(context, table) {
    const { service, user, call, rest } = context;
    const number = numberOf(rest);
    if (rest.trim() && number === undefined) throw misuse(usages.undo);
    return tell(context, await service.undo(user, table.id, number, writeOptionsOf(call.turn)));
  },
};

export const column: TableVerb = {
  also: ['columns', 'kolom'],
  usage: usages.column,
  needs: 'keep',
  async run(context, table) {
    const { service, user, call } = context;
    const [word, rest] = shift(context.rest);
    const verb = choiceOf(COLUMN_VERBS, word);
    const options = writeOptionsOf(call.turn);
    if (!verb || !rest.trim()) throw misuse(usages.column);
    if (verb === 'remove') {
      const written = await service.removeColumn(user, table.id, findColumn(table, unquote(rest)).id, options);
      return tell(context, written, phrases.howToUndo(table.name));
    }
    if (verb === 'add') {
      const [added, another] = readColumns(rest);
      if (!added || another) throw new Refusal(phrases.oneColumn);
      return tell(context, await service.addColumn(user, table.id, added, options));
    }
    const spaced = new RegExp(String.raw`^(${columnPattern(table)})\s(.*)$`, 'isu').exec(rest.trim())?.slice(1);
    const [old = '', after = ''] = spaced ?? shift(rest);
    const name = unquote(after.trim().replace(/^(?:to|jadi|menjadi|->|→)\s/i, ''));
    if (!name) throw misuse(usages.column);
    return tell(context, await service.renameColumn(user, table.id, findColumn(table, old).id, name, options));
  },
};

/** Without bars, "Budi 20rb" would be stored as a name that paid nothing. */
async function inOrder(reader: ValueReader, table: Table, line: string): Promise<NewCells> {
  const texts = splitAtBars(line);
  const cells = await reader.inOrder(table, texts);
  const [only] = Object.values(cells);
  if (texts.length > 1 || typeof only !== 'string') return cells;
  const [first, ...later] = table.columns;
  if (first?.type !== 'text' && first?.type !== 'person') return cells;
  const words = only.split(/[\s;]+|(?<!\d),|,(?!\d)/).slice(1);
  const figures = words.filter((word) => /\d/.test(word));
  const holdsLaterValue = later.some(({ type }) => {
    if (type === 'text' || type === 'person') return false;
    return (type === 'yesno' ? words.slice(-1) : figures).some((word) => {
      const value = reader.read(type, word);
      return value !== null && !(value instanceof Misfit);
    });
  });
  if (holdsLaterValue) throw new Refusal(phrases.noBars(table, only));
  return cells;
}

/** Undefined unless the text is all `column=value`. */
async function assigned(reader: ValueReader, table: Table, text: string): Promise<NewCells | undefined> {
  const pairs = readAssignments(text, table);
  const names = pairs?.map(([name]) => findColumn(table, name).name);
  const twice = names?.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new Refusal(valuePhrases.givenTwice(twice));
  return pairs && reader.cells(table, Object.fromEntries(pairs));
}

function tell({ call }: Context, { table, change }: Written, hint?: Phrase): Phrase {
  const heading = phrases.heading(table.name, change.undoes);
  const separator = change.undoes === undefined && change.rowCount < 2 ? ' ' : '\n';
  const news = joinPhrases([joinPhrases([heading, describeChange(table, change)], separator), hint]);
  const numbers = change.rows.map(({ before, after }) => verbatim(`#${(after ?? before)?.number}`));
  const isModelsOwn = change.kind === 'add' || change.column !== undefined;
  return confirm(call, news, isModelsOwn ? news : joinPhrases([heading, ...numbers], ' '));
}
