import { randomUUID } from 'node:crypto';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Language } from '../../../base/phrase.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { Column, OpenTable } from '../types.ts';
import { fieldOf, KEY_FIELD, type Refused } from './posting.ts';

interface FormProps {
  readonly table: OpenTable;
  readonly language: Language;
  readonly action: string;
  readonly isOpen: boolean;
  readonly refused: Refused | undefined;
}

export function AddForm({ table, language, action, isOpen, refused }: FormProps): JSX.Element {
  return (
    <details class="add" open={isOpen}>
      <summary>{phrases.add[language]}</summary>
      <form method="post" action={action} autocomplete="off">
        {/* A refused form keeps its key, since it may be the retry of one that was stored. */}
        <input type="hidden" name={KEY_FIELD} value={refused?.typed?.get(KEY_FIELD) || randomUUID()} />
        {table.columns.map((column) => (
          <Field column={column} language={language} refused={refused} />
        ))}
        <button type="submit">{phrases.save[language]}</button>
        {table.read === 'anyone' && <p class="help">{phrases.isPublic[language]}</p>}
      </form>
    </details>
  );
}

/** Plain text inputs, because a number or date input would not take `20rb` or `kemarin`. */
function Field({
  column,
  language,
  refused,
}: { column: Column } & Pick<FormProps, 'language' | 'refused'>): JSX.Element {
  const name = fieldOf(column);
  const typed = refused?.typed?.get(name) ?? '';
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
