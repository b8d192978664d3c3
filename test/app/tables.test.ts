import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { TABLES } from '../../src/app/features.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';

/** For a reference that has no foreign key. */
const PERSONAL_COLUMN = /^(person|chat|sender|author|creator|group|message)(_id)?$|^(address|phone)$/;

function faultsIn(answers, moreSchema = '') {
  const db = new DatabaseSync(':memory:');
  db.exec([...MIGRATIONS, moreSchema].join(';\n'));
  const column = (sql, ...values) =>
    db
      .prepare(sql)
      .all(...values)
      .map(({ name }) => name);
  const tables = column("SELECT name FROM sqlite_schema WHERE type = 'table'");
  const hasPersonalColumn = (table) =>
    column('SELECT name FROM pragma_table_info(?)', table).some((name) => PERSONAL_COLUMN.test(name));
  const personal = new Set(['people', 'chats', ...tables.filter(hasPersonalColumn)]);
  const referring = 'SELECT s.name FROM sqlite_schema s, pragma_foreign_key_list(s.name) k WHERE k."table" = ?';
  for (const table of personal) for (const name of column(referring, table)) personal.add(name);
  db.close();

  const isAnswer = (answer, isWhole) => (typeof answer === 'object' ? isWhole(answer) : answer);
  const forgets = (table) => isAnswer(answers[table]?.forget, ({ person, chat }) => person && chat);
  const restores = (table) => isAnswer(answers[table]?.restore, ({ settle, carry }) => settle || carry);
  return [
    ...[...personal].filter((table) => !forgets(table)).map((table) => `${table}: no answer for forgetting`),
    ...[...personal].filter((table) => !restores(table)).map((table) => `${table}: no answer for restoring`),
    ...Object.keys(answers)
      .filter((table) => !tables.includes(table))
      .map((table) => `${table}: no such table`),
  ];
}

test('every table that refers to a person or a chat has an answer for forgetting and for restoring', () => {
  expect(faultsIn(TABLES)).toEqual([]);
});

test('a missing answer, half an answer and an answer without a table are all found', () => {
  const schema = `CREATE TABLE surveys (id INTEGER PRIMARY KEY, place INTEGER REFERENCES chats);
    CREATE TABLE choices (poll INTEGER REFERENCES surveys);
    CREATE TABLE votes (person_id INTEGER);
    CREATE TABLE holidays (day TEXT)`;
  const answers = {
    ...TABLES,
    surveys: { forget: 'They stay.', restore: {} },
    votes: { forget: { person() {} }, restore: 'They stay.' },
    ballots: { forget: 'They stay.', restore: 'They stay.' },
  };
  expect(faultsIn(answers, schema).sort()).toEqual([
    'ballots: no such table',
    'choices: no answer for forgetting',
    'choices: no answer for restoring',
    'surveys: no answer for restoring',
    'votes: no answer for forgetting',
  ]);
});
