import { expect, test } from 'vitest';
import { Denial } from '../../../../src/base/errors.ts';
import { idIn, setUpAction } from './setup.ts';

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

test('no typed verb but use brings a personal workspace into a group', async () => {
  const { speaker, newChat } = setUpAction();
  const alone = speaker();
  const here = speaker(alone.actor.person, newChat('here'));
  await alone.command('new diary');
  for (const verb of ['info', 'delete']) await expect(here.command(`${verb} diary`)).rejects.toThrow(Denial);
  await alone.command('delete diary');
  await expect(here.command('restore diary')).rejects.toThrow(Denial);
  expect(await alone.command('restore diary')).toContain('is back');
  expect(await here.tool({ action: 'list' })).not.toContain('diary');
});
