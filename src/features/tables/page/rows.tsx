import { setImmediate } from 'node:timers/promises';
import { raw } from 'hono/html';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Language } from '../../../base/phrase.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { Column, Row } from '../types.ts';
import { formatAuthor, formatValue } from '../values.ts';

const ROWS_BETWEEN_PAUSES = 10;

interface Grid {
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
  readonly language: Language;
  readonly saved: number | undefined;
  when(time: number): string;
  /** Where a row can be changed, if these can. */
  readonly linkToEdit?: ((row: Row) => string) | undefined;
}

/** A table on a wide screen. On a phone each row is a card, headed by its first name and its first amount. */
export async function renderRows({ columns, rows, language, saved, when, linkToEdit }: Grid): Promise<JSX.Element> {
  const lead = columns.find(({ type }) => type === 'text' || type === 'person') ?? columns[0];
  const amount = columns.find((column) => column.type === 'money' && column !== lead);

  function cell(column: Column, row: Row): JSX.Element {
    const value = row.cells[column.id] ?? (column.type === 'yesno' ? false : undefined);
    if (value === undefined) return <td />;
    const place = column === lead ? 'lead' : column === amount ? 'amount' : 'detail';
    const tone = value === true ? 'yes' : typeof value === 'number' && value < 0 ? 'negative' : undefined;
    return (
      <td class={`${place} ${column.type}`} data-label={column.name}>
        <bdi class={tone}>{formatValue(column.type, value, language)}</bdi>
      </td>
    );
  }

  const lines: string[] = [];
  for (const row of rows) {
    const line = (
      <tr class={row.number === saved ? 'saved' : undefined}>
        <th scope="row">{row.number}</th>
        {columns.map((column) => cell(column, row))}
        <td class="stamp">
          {phrases.by[language]} <bdi>{formatAuthor(row.by, language)}</bdi> · {when(row.at)}
          {linkToEdit && <a href={linkToEdit(row)}>{phrases.edit[language]}</a>}
        </td>
      </tr>
    );
    if (lines.length % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
    lines.push(line.toString());
  }
  return (
    <div class="card rows">
      <table>
        <thead>
          <tr>
            <th scope="col">#</th>
            {columns.map(({ name, type }) => (
              <th scope="col" class={type}>
                {name}
              </th>
            ))}
            <th scope="col">{phrases.added[language]}</th>
          </tr>
        </thead>
        <tbody>{raw(lines.join(''))}</tbody>
      </table>
    </div>
  );
}
