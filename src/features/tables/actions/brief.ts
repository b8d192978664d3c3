// The tool's declaration goes with every request, so it only says how to start. The rest comes where there are tables.
import { estimateTokens } from '../../../ai/tokens.ts';
import { Refusal } from '../../../base/errors.ts';
import { forModel, type Phrase } from '../../../base/phrase.ts';
import type { Slot, Turn } from '../../../chat/types.ts';
import { fold } from '../columns.ts';
import { asTyped } from '../phrases/actions.ts';
import { userOf } from '../rights.ts';
import type { TableService } from '../service.ts';
import type { OpenTable } from '../types.ts';

/** Small talk pays for these lists too. The likeliest table is described whatever it takes. */
const MOST_TOKENS = { described: 200, named: 80 };

const GUIDE = `table commands (T is its name; pass values as people say them, like 20rb or kemarin; in a person column, me is the sender):
add T col=value | col=value (one line per row)
set T <row> col=value; rm T <row>
show T [filter] [sort -col]; sum T [col] [by col|month] [filter]; missing T [filter] (members with no such row)
filter: like col=x | col>=5 | col~part | by=me (author) | this month
allow T add|read keepers|members|anyone; keeper T @Name; undo|publish|export T; help lists the rest`;

const PAGE_GUIDE = `In the workspace's pages, with no script to include:
const t = haikaru.table('T')
await t.add({col: value}); t.update(id, {col: value}); t.remove(id); t.list() (each may reject: show error.message)
t.watch(rows => …, error => …) runs now and at every change by anyone. A row is {id, by, at, mine, ...columns}; numbers are numbers.
Show rows with textContent or haikaru.html, which escapes: el.innerHTML = haikaru.html\`\${rows.map(r => haikaru.html\`<li>\${r.col}</li>\`)}\`
Without a script: <form method="post" action="_haikaru/tables/T">, inputs named after the columns.
Visitors change only their own rows. Members sign in through WhatsApp: haikaru.me is {name} or null; haikaru.signIn() from a button.
Table commands: allow T add anyone (no sign-in needed); once T on (one row each, for votes); notify T on (tell the chat of new rows).
In its programs (run with a path): require('haikaru').table('T'), or in Python import haikaru (no await, rows are dicts); the same calls without watch, with the sender's rights.`;

const guide: Slot<{ isKnown: boolean; knowsPages: boolean }> = () => ({ isKnown: false, knowsPages: false });

/** The chat's tables and their columns, so that a payment takes no look-up. */
export async function briefOn(service: TableService, turn: Turn): Promise<string | undefined> {
  // When WhatsApp does not say who is in the group, the turn goes on, and the tool gives the reason.
  const tables = await service.list(userOf(turn.actor)).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
  if (tables.length === 0) return undefined;
  turn.state(guide).isKnown = true;
  const words = fold(turn.request.text);
  const relevance = ({ name }: OpenTable): number =>
    fold(name)
      .split(/[_-]/)
      .filter((part) => words.includes(part)).length;
  tables.sort((a, b) => relevance(b) - relevance(a) || b.changedAt - a.changedAt);
  const described = fitting(tables.map(describe), MOST_TOKENS.described);
  const others = tables.slice(described.length).map(({ name }) => name);
  const named = fitting(others, MOST_TOKENS.named);
  const more = others.length > named.length ? ', and more in list' : '';
  return [
    'Tables here, named by members:',
    ...described,
    ...(named.length > 0 ? [`Others (info T gives columns): ${named.join(', ')}${more}`] : []),
    GUIDE,
  ].join('\n');
}

/** For a chat's first table, which no brief has explained. */
export function withGuide(turn: Turn, answer: Phrase): Phrase {
  const state = turn.state(guide);
  if (state.isKnown) return answer;
  state.isKnown = true;
  return { ...answer, model: `${forModel(answer)}\n\n${GUIDE}` };
}

/** Only a turn that writes a page with data pays for these details. */
export function withPageGuide(turn: Turn, { name, columns, add }: OpenTable, answer: Phrase): Phrase {
  const state = turn.state(guide);
  const lines = [
    forModel(answer),
    `${name}: ${columns.map(asTyped).join(' ')}`,
    add !== 'anyone' && 'As it stands, a visitor must sign in to add a row.',
    !state.knowsPages && PAGE_GUIDE,
  ];
  state.knowsPages = true;
  return { ...answer, model: lines.filter(Boolean).join('\n') };
}

function describe({ name, rowCount, columns, may, published }: OpenTable): string {
  const facts = [`${rowCount} rows`, published && 'published', !may.add && 'sender may not add'];
  return `${name} (${facts.filter(Boolean).join(', ')}): ${columns.map(asTyped).join(' ')}`;
}

/** The first, and as many after it as fit. Whole items only: a cut could leave part of a phone number. */
function fitting(items: readonly string[], tokens: number): string[] {
  let room = tokens;
  return items.filter((item, index) => {
    room -= estimateTokens(item) + 1;
    return room >= 0 || index === 0;
  });
}
