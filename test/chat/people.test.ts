import { expect, test } from 'vitest';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { Chats } from '../../src/chat/chats.ts';
import { People } from '../../src/chat/people.ts';

test('two records become one person with one private chat when their addresses are linked', () => {
  const db = new Database(':memory:', MIGRATIONS);
  const people = new People(db);
  const chats = new Chats(db);
  const twins = [
    { addresses: ['9@lid'], name: 'Ani' },
    { addresses: ['62@pn'], phone: '62' },
  ].map((identity) => {
    const person = people.resolve('whatsapp', identity);
    const chat = chats.resolve(person, { kind: 'private', address: identity.addresses[0] });
    const insert =
      "INSERT INTO messages (chat_id, external_id, sender_id, sent_at, text, state) VALUES (?, ?, ?, 0, '', 'done')";
    db.run(insert, chat.id, `m${person.id}`, person.id);
    return { chat_id: chat.id, sender_id: person.id };
  });

  const person = people.resolve('whatsapp', { addresses: ['9@lid', '62@pn'] });
  expect(person).toMatchObject({ name: 'Ani', phone: '62' });
  expect(people.addressesOf(person).sort()).toEqual(['62@pn', '9@lid']);
  expect(db.all('SELECT chat_id, sender_id FROM messages')).toEqual([twins[0], twins[0]]);
  expect(people.resolve('playground', { addresses: ['9@lid'] }).id).not.toBe(person.id);
});

test('a name cannot break a line or turn the text around', () => {
  const people = new People(new Database(':memory:', MIGRATIONS));
  expect(people.resolve('playground', { addresses: ['a'], name: ' Ani\n\u202e\x1b[2J ' }).name).toBe('Ani [2J');
});

test('a recycled phone number brings nothing of its last holder along', () => {
  const people = new People(new Database(':memory:', MIGRATIONS));
  const holder = (account) => people.resolve('whatsapp', { addresses: [account, '62@pn'], account, phone: '62' });
  const [old, next] = [holder('1@lid'), holder('2@lid')];
  expect(next.id).not.toBe(old.id);
  expect([people.get(old.id).phone, people.addressesOf(old)]).toEqual([undefined, ['1@lid']]);
  expect(people.resolve('whatsapp', { addresses: ['62@pn'] }).id).toBe(next.id);
});
