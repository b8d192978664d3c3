import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type Erasure, groupsWhere, peopleIn, SAME_CHATS, type Tables } from './stored-data.ts';

const BATCH_ROWS = 200;
const BATCH_MS = 15;
const OF_CHAT = 'messages_by_chat WHERE chat_id = ?';
const OF_SENDER = 'messages_by_sender WHERE sender_id = ? AND chat_id = ?';

const identity = { forget: 'Blocks and limits must still find the person.', restore: 'The next message updates it.' };
const ofMessage = { forget: 'Erased with its message.', restore: 'Erased with its message.' };

export const chatTables: Tables = {
  people: identity,
  addresses: identity,
  cast_names: { forget: 'A name must not pass to another member.', restore: 'Given anew where it is missing.' },
  chats: {
    forget: 'Settings, which hold nothing that was said.',
    restore: {
      carry({ db }) {
        for (const { id } of groupsWhere(db, "approval = 'refused'"))
          db.run("UPDATE chats SET approval = 'refused', admitted = 0 WHERE id = ?", id);
        for (const established of [0, 1])
          for (const { id } of groupsWhere(db, `established = ${established}`))
            db.run('UPDATE chats SET established = max(coalesce(established, 0), ?) WHERE id = ?', established, id);
      },
    },
  },
  linked_accounts: {
    forget: "The bot's own.",
    restore: {
      carry: ({ db }) => db.run('INSERT OR IGNORE INTO linked_accounts SELECT * FROM present.linked_accounts'),
    },
  },
  claims: {
    forget: 'Only the operator removes an owner.',
    restore: {
      carry({ db }) {
        for (const { id, holds } of peopleIn<{ holds: number }>(db, 'claims'))
          db.run('INSERT OR REPLACE INTO claims VALUES (?, ?)', id, holds);
      },
    },
  },
  blocks: {
    forget: 'Nobody lifts their own block.',
    restore: {
      carry({ db }) {
        for (const { id } of peopleIn(db, 'blocks')) db.run('INSERT OR IGNORE INTO blocks VALUES (?)', id);
      },
    },
  },
  forgotten_people: {
    forget: {
      person: ({ db, id, at }) => db.run('INSERT OR REPLACE INTO forgotten_people VALUES (?, ?)', id, at),
      chat: 'Marks people only.',
    },
    restore: {
      // An erasure that the snapshot does not know of came after all that it holds.
      async carry({ db, forget }) {
        for (const { id, at } of peopleIn<{ at: number }>(db, 'forgotten_people'))
          if (!db.get('SELECT 1 FROM forgotten_people WHERE person_id = ? AND at >= ?', id, at))
            await forget('person', id, at);
      },
    },
  },
  reset_chats: {
    forget: {
      person: 'Marks chats only.',
      chat: ({ db, id, at }) => db.run('INSERT OR REPLACE INTO reset_chats VALUES (?, ?)', id, at),
    },
    restore: {
      async carry({ db, forget }) {
        // A group that the snapshot has not met needs its mark too, or `import` would fill it again.
        groupsWhere(db, 'id IN (SELECT chat_id FROM present.reset_chats)');
        const resets = `SELECT id, at FROM (${SAME_CHATS}) JOIN present.reset_chats ON chat_id = present_id`;
        for (const { id, at } of db.all<{ id: number; at: number }>(resets))
          if (!db.get('SELECT 1 FROM reset_chats WHERE chat_id = ? AND at >= ?', id, at)) await forget('chat', id, at);
      },
    },
  },
  messages: {
    forget: {
      async person(erasure) {
        const { db, id } = erasure;
        const own = db.get<{ id: number }>('SELECT id FROM chats WHERE person_id = ?', id);
        if (own) await eraseMessages(erasure, OF_CHAT, own.id);
        const chats = db.all<{ id: number }>('SELECT DISTINCT chat_id AS id FROM messages WHERE sender_id = ?', id);
        for (const chat of chats) await eraseMessages(erasure, OF_SENDER, id, chat.id);
      },
      chat: (erasure) => eraseMessages(erasure, OF_CHAT, erasure.id),
    },
    restore: {
      settle: (db) => db.run("UPDATE messages SET state = 'done' WHERE state IN ('waiting', 'running')"),
      carry({ db, eraser }) {
        const sql = `SELECT m.chat_id, m.external_id FROM (${SAME_CHATS}) same
          CROSS JOIN present.messages gone ON gone.chat_id = same.present_id
          CROSS JOIN main.messages m ON m.chat_id = same.id AND m.external_id = gone.external_id
          WHERE gone.erased = 1 AND m.erased = 0`;
        const rows = db.all<{ chat_id: number; external_id: string }>(sql);
        db.transaction(() => {
          for (const row of rows) eraser.erase(row.chat_id, row.external_id);
        });
      },
    },
  },
  mentions: ofMessage,
  quotes: ofMessage,
  attachments: ofMessage,
  deletions: { forget: 'Ids only, which keep a deleted message out.', restore: 'Carried over as erased messages.' },
  reacted: { forget: 'Ids only.', restore: 'Ids only.' },
  progress: { forget: 'Ids only.', restore: { settle: (db) => db.run('DELETE FROM progress') } },
  expected_answers: {
    forget: 'Ids and times only.',
    restore: { settle: (db) => db.run('DELETE FROM expected_answers') },
  },
  outbox: { forget: 'A row leaves once it is sent.', restore: { settle: (db) => db.run('DELETE FROM outbox') } },
  audit: { forget: "The operator's record of who did what.", restore: 'Tells of the data that it comes back with.' },
};

/** In short transactions, so that chats carry on. Newest first, since the next prompt would show those. */
async function eraseMessages(erasure: Erasure, source: string, ...keys: number[]): Promise<void> {
  const { db, eraser, lastMessageId, signal } = erasure;
  const sql = `SELECT id, chat_id, external_id, erased FROM messages INDEXED BY ${source} AND id < ?
      ORDER BY id DESC LIMIT ${BATCH_ROWS}`;
  for (let below = lastMessageId + 1; ; await yieldToOthers()) {
    signal?.throwIfAborted();
    const rows = db.all<{ id: number; chat_id: number; external_id: string; erased: number }>(sql, ...keys, below);
    if (rows.length === 0) return;
    const deadline = performance.now() + BATCH_MS;
    db.transaction(() => {
      for (const row of rows) {
        if (!row.erased) eraser.erase(row.chat_id, row.external_id);
        below = row.id;
        if (performance.now() > deadline) break;
      }
    });
  }
}
