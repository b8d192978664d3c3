import { expect, test } from 'vitest';
import { VERB_NAMES, VERBS } from '../../../src/actions/workspace/verbs/index.ts';
import { Denial } from '../../../src/errors.ts';
import { idIn, setUpAction } from './setup.ts';

/** For each verb that acts on a workspace: what follows it, the same as tool arguments, and whether it manages. */
const USES = {
  use: ['kelas', { name: 'kelas' }],
  files: ['', {}],
  read: ['a.js', { path: 'a.js' }],
  write: ['b.js\n1', { path: 'b.js', content: '1' }],
  run: ['a.js', { path: 'a.js' }],
  install: ['npm dayjs', { packages: ['dayjs'] }],
  publish: ['', {}, 'manages'],
  unpublish: ['', {}, 'manages'],
};

test.each(VERB_NAMES.filter((verb) => VERBS[verb].needs !== 'nothing'))('who may %s', async (verb) => {
  const [rest, fields, manages] = USES[verb];
  const { db, workspaces, speaker, newChat, write } = setUpAction();
  const group = newChat('group');
  const creator = speaker(undefined, group, 'admin');
  const id = idIn(await creator.command('new kelas group'));
  await write(id, 'a.js', '1');
  creator.setRole('member');
  const shared = (role) => {
    const member = speaker(undefined, group, role);
    db.run('INSERT INTO workspace_shares VALUES (?, ?)', id, member.actor.person.id);
    return member;
  };
  const admin = speaker(undefined, group, 'admin');
  const owner = speaker(undefined, group);
  const personalId = idIn(await owner.command('new kelas'));
  await write(personalId, 'a.js', '1');

  for (const [who, person, target, allowed] of [
    ['an admin', admin, id, true],
    ['a member it was shared with', shared('member'), id, !manages],
    ['its creator, demoted', creator, id, false],
    ['a departed member', shared('outsider'), id, false],
    ['a member whose role is unknown', shared('unknown'), id, false],
    ['any other member', speaker(undefined, group), id, false],
    ['the admin, in another group', speaker(admin.actor.person, newChat('other'), 'admin'), id, false],
    ['the owner of a personal one', owner, personalId, true],
    ["an admin, in a member's personal one", speaker(undefined, group, 'admin'), personalId, false],
  ]) {
    workspaces.records.choose(target, person.actor);
    for (const attempt of [
      () => person.command(`${verb} ${verb === 'use' ? target : rest}`),
      () => person.tool({ action: verb, ...fields, name: verb === 'use' ? target : undefined }),
      () => person.tool({ action: verb, ...fields, name: target }),
    ]) {
      db.run('UPDATE workspaces SET touched_at = 0');
      if (allowed) await attempt();
      else await expect(attempt(), who).rejects.toThrow(Denial);
      expect(workspaces.records.get(target).touchedAt > 0, who).toBe(allowed);
    }
  }
});

test('only an admin, in a group, creates a group workspace', async () => {
  const { speaker, newChat } = setUpAction();
  const ani = speaker(undefined, newChat('group'));
  await expect(ani.command('new kelas group')).rejects.toThrow("Only the group's admins");
  await expect(ani.tool({ action: 'new', name: 'kelas', group: true })).rejects.toThrow(Denial);
  await expect(speaker().command('new kelas grup')).rejects.toThrow('in its group');
  ani.setRole('admin');
  expect(await ani.command('new kelas GROUP')).toContain('group workspace "kelas"');
  ani.setRole('member');
  expect(await ani.command('list')).not.toContain('kelas');
  expect(await ani.turn().brief()).not.toContain('kelas');
});

test("someone else's personal workspace looks like one that does not exist", async () => {
  const { speaker, newChat } = setUpAction();
  const group = newChat('group');
  const id = idIn(await speaker(undefined, group).command('new diary'));
  const admin = speaker(undefined, group, 'admin');
  const answers = await Promise.all(['diary', id, 'nothing'].map((name) => admin.command(`use ${name}`).catch(String)));
  expect(new Set(answers).size).toBe(1);
  expect(await admin.command('list')).not.toContain('diary');
});

test('only its owner, by typing, brings a personal workspace into a group', async () => {
  const { speaker, newChat } = setUpAction();
  const alone = speaker();
  const id = idIn(await alone.command('new diary'));
  const [here, elsewhere] = ['here', 'elsewhere'].map((name) => speaker(alone.actor.person, newChat(name)));
  for (const name of ['diary', id]) await expect(here.tool({ action: 'use', name })).rejects.toThrow(Denial);
  expect(await here.command('list')).not.toContain('diary');

  await here.command('use Diary');
  expect(await here.tool({ action: 'list' })).toContain('diary');
  expect(await here.tool({ action: 'files', name: id })).toContain('is empty');
  await expect(elsewhere.tool({ action: 'files', name: id })).rejects.toThrow(Denial);

  expect(await elsewhere.tool({ action: 'new', name: 'diary' })).toContain('Created');
  await expect(alone.command('use diary')).rejects.toThrow(`/ws use ${id}`);
});
