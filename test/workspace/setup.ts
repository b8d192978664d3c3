import { onTestFinished } from 'vitest';
import { prepareHome } from '../../src/config/home.ts';
import { Database } from '../../src/store/database.ts';
import { MIGRATIONS } from '../../src/store/migrations/index.ts';
import { parsePath } from '../../src/workspace/fence/path.ts';
import { createWorkspaces } from '../../src/workspace/workspaces.ts';
import { capturedLog, tempDir, testSettings } from '../support/basics.ts';

export const signal = new AbortController().signal;

/** Real workspaces in a home of their own. */
export function setUpWorkspaces(values = {}) {
  const home = prepareHome(tempDir());
  const db = new Database(home.database, MIGRATIONS);
  onTestFinished(() => db.close());
  const settings = testSettings(values);
  const workspaces = createWorkspaces({ db, home, settings, log: capturedLog(settings).log });
  const newPerson = () => ({ id: db.insert("INSERT INTO people (channel) VALUES ('playground')") });
  const newChat = (address, person) => ({
    id: db.insert(
      "INSERT INTO chats (channel, address, person_id) VALUES ('playground', ?, ?)",
      address,
      person?.id ?? null,
    ),
    kind: person ? 'private' : 'group',
  });
  const write = (id, path, content) => workspaces.write(id, parsePath(path), Buffer.from(content), signal);

  async function create(files = {}) {
    const person = newPerson();
    const { id } = workspaces.records.create('demo', { person, chat: newChat('private', person) }, 'personal');
    for (const [path, content] of Object.entries(files)) await write(id, path, content);
    return id;
  }
  return { home, db, settings, workspaces, newPerson, newChat, create, write };
}
