import { expect, test } from 'vitest';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { Chats } from '../../src/chat/chats.ts';
import { MemberNames } from '../../src/chat/member-names.ts';
import { People } from '../../src/chat/people.ts';

test('names are distinct, hold no number, and lead back to their people in that chat only', () => {
  const db = new Database(':memory:', MIGRATIONS);
  const people = new People(db);
  const memberNames = new MemberNames(db, people);
  const [kelas, klub] = ['kelas', 'klub'].map((address) => new Chats(db).group('whatsapp', { address }));
  const persons = ['Budi', '✨ budi ✨', 'Siti Nur 0812345678', '+62 812-3456-789'].map((name, index) =>
    people.resolve('whatsapp', { addresses: [`${index}`], name }),
  );
  expect(persons.map((person) => memberNames.nameOf(kelas, person))).toEqual(['Budi', 'budi 2', 'Siti Nur', 'member']);

  const text = '@Budi 2 dan @budi, tanya @Siti ya. a@Budi @nobody';
  expect(memberNames.mentionsIn(kelas, text).map(({ token, person }) => [token, person.id])).toEqual([
    ['@Budi 2', persons[1].id],
    ['@budi', persons[0].id],
    ['@Siti', persons[2].id],
  ]);
  expect(memberNames.mentionsIn(klub, text)).toEqual([]);
});
