import { onTestFinished } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { parsePath } from '../../../src/base/fence/path.ts';
import { Database } from '../../../src/base/store/database.ts';
import { DiskBudget } from '../../../src/base/store/disk-budget.ts';
import { MIGRATIONS } from '../../../src/base/store/migrations/index.ts';
import { Workspaces } from '../../../src/features/workspaces/workspaces.ts';
import { capturedLog, tempDir, testSettings } from '../../support/basics.ts';

const signal = new AbortController().signal;

/** Real workspaces in a home of their own. */
export function setUpWorkspaces(values = {}) {
  const home = prepareHome(tempDir());
  const db = new Database(home.database, MIGRATIONS);
  onTestFinished(() => db.close());
  const settings = testSettings(values);
  const workspaces = new Workspaces({
    db,
    home,
    settings,
    diskBudget: new DiskBudget({ home, settings, log: capturedLog(settings).log }),
  });
  let requests = 0;
  const newPerson = () => ({ id: db.insert("INSERT INTO people (channel) VALUES ('playground')") });
  const newChat = (address, person) => ({
    id: db.insert(
      "INSERT INTO chats (channel, address, person_id) VALUES ('playground', ?, ?)",
      address,
      person?.id ?? null,
    ),
    kind: person ? 'private' : 'group',
  });
  const author = newPerson();
  function newTurn(more = {}) {
    const slots = new Map();
    const state = (slot) => slots.get(slot) ?? slots.set(slot, slot()).get(slot);
    const [request, ended] = [{ id: ++requests }, Promise.resolve()];
    return { actor: { person: author }, request, language: 'en', signal, ended, state, announce() {}, ...more };
  }
  const write = (id, path, content) =>
    workspaces.change(id, newTurn(), (editor) => editor.write(parsePath(path), Buffer.from(content)));
  /** Stands in for a program that ends well, and gives what `work` returns. */
  async function lend(id, work, turn = newTurn()) {
    const program = async (runFolder) => ({ ending: { kind: 'exit', code: 0 }, output: await work(runFolder) });
    return (await workspaces.change(id, turn, (editor) => editor.lend(program))).output;
  }

  async function create(files = {}) {
    const person = newPerson();
    const { id } = workspaces.store.create('demo', { person, chat: newChat('private', person) }, 'personal');
    for (const [path, content] of Object.entries(files)) await write(id, path, content);
    return id;
  }
  return { home, db, settings, workspaces, newPerson, newChat, newTurn, create, write, lend };
}
