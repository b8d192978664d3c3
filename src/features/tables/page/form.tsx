import { randomUUID } from 'node:crypto';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Language } from '../../../base/phrase.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { Column, OpenTable, Row } from '../types.ts';
import { formatValue } from '../values.ts';
import { fieldOf, KEY_FIELD, REMOVE_FIELD, type Refused } from './posting.ts';

interface FormProps {
  readonly table: OpenTable;
  readonly language: Language;
  readonly action: string;
  readonly refused: Refused | undefined;
  /** The one to change. */
  readonly row?: Row | undefined;
}

export function AddForm({ isOpen, ...form }: FormProps & { isOpen: boolean }): JSX.Element {
  const { table, language, action } = form;
  return (
    <details class="add" open={isOpen}>
      <summary>{phrases.add[language]}</summary>
      <form method="post" action={action} autocomplete="off">
        <Fields {...form} />
        {table.read === 'anyone' && <p class="help">{phrases.isPublic[language]}</p>}
      </form>
    </details>
  );
}

export function EditForm({ back, ...form }: FormProps & { row: Row; back: string }): JSX.Element {
  const { language, action, row } = form;
  return (
    <section class="add">
      <form method="post" action={action} autocomplete="off">
        <h2>{phrases.editing(row.number)[language]}</h2>
        <Fields {...form} />
        <button type="submit" class="remove" name={REMOVE_FIELD} value="yes">
          {phrases.remove[language]}
        </button>
        <a class="back" href={back}>
          {phrases.cancel[language]}
        </a>
      </form>
    </section>
  );
}

function Fields(form: FormProps): JSX.Element {
  return (
    <>
      {/* A refused form keeps its key, since it may be the retry of one that was stored. */}
      <input type="hidden" name={KEY_FIELD} value={form.refused?.typed?.get(KEY_FIELD) || randomUUID()} />
      {form.table.columns.map((column) => (
        <Field column={column} {...form} />
      ))}
      <button type="submit">{phrases.save[form.language]}</button>
    </>
  );
}

/** Plain text inputs, because a number or date input would not take `20rb` or `kemarin`. */
function Field({ column, language, refused, row }: { column: Column } & FormProps): JSX.Element {
  const name = fieldOf(column);
  const stored = formatValue(column.type, row?.cells[column.id] === false ? null : row?.cells[column.id], language);
  const typed = refused?.typed ? (refused.typed.get(name) ?? '') : stored;
  const problem = refused?.problems?.get(column.id);
  const [firstWrong] = refused?.problems?.keys() ?? [];
  const input = {
    id: name,
    name,
    autofocus: column.id === firstWrong,
    ...(problem && { 'aria-invalid': 'true', 'aria-describedby': `${name}-problem` }),
  };
  return (
    <div class={`field ${column.type}`}>
      <label for={name}>{column.name}</label>
      {column.type === 'yesno' ? (
        <input {...input} type="checkbox" value="yes" checked={typed !== ''} />
      ) : typed.includes('\n') ? (
        <textarea {...input} rows={4}>
          {typed}
        </textarea>
      ) : (
        <input {...input} type="text" value={typed} placeholder={phrases.examples[column.type][language]} />
      )}
      {problem && (
        <p class="problem" id={`${name}-problem`}>
          {problem[language]}
        </p>
      )}
    </div>
  );
}
