import { expect, test } from 'vitest';
import { startLinkedBot } from '../support/linked-bot.ts';

const aniOwns = ({ ani }) => ({ OWNER_NUMBERS: `+${ani.phone}` });
const HELP = expect.stringContaining('/ws');

test('a group is admitted while an owner is in it or approves it, and its members may write in private', async () => {
  const { wa, ani, budi, kelas, ask, reasonFor, operator, gateway, lines } = await startLinkedBot(aniOwns);
  const eka = wa.addPerson({ name: 'Eka' });
  const klub = wa.addGroup({ subject: 'Klub', admins: [eka] });
  expect([await ask(budi, kelas, '/help'), await ask(budi, undefined, '/help')]).toEqual([HELP, HELP]);
  expect(await reasonFor(eka, klub, 'halo', { mentionBot: true })).toBe('group-not-admitted');
  expect(await reasonFor(eka, klub, '/approve')).toBe('group-not-admitted');
  expect(await reasonFor(eka, undefined, '/ws new spam')).toBe('stranger');
  expect(await operator('/ignored')).toMatch(/Eka · Klub · the group is not admitted/);
  expect(await ask(budi, undefined, '/groups')).toContain("Only the bot's owners");

  const [, number] = /#(\d+) Klub: not admitted/.exec(await ask(ani, undefined, '/groups'));
  expect(lines.join()).toContain(`groups approve ${number}`);
  await operator(`/approve ${number}`);
  expect([await ask(eka, klub, '/help'), await ask(eka, undefined, '/help')]).toEqual([HELP, HELP]);
  await operator(`/revoke ${number}`);
  expect(await reasonFor(eka, undefined, '/help')).toBe('stranger');

  await kelas.remove(ani);
  expect(await reasonFor(budi, kelas, '/help')).toBe('group-not-admitted');
  expect(await ask(ani, undefined, '/help')).toContain('/block');
  expect(gateway.requests).toEqual([]);
});

test('without an owner the number’s own groups are admitted, but not a stranger in private', async () => {
  const { wa, budi, kelas, ask, reasonFor } = await startLinkedBot();
  expect(await ask(budi, kelas, '/help')).toEqual(HELP);
  expect(await reasonFor(wa.addPerson({ name: 'Eka' }), undefined, '/help')).toBe('stranger');
});

test('WHO_MAY_USE=everyone opens it to all, except those whom an owner blocks', async () => {
  const { wa, ani, budi, kelas, ask, reasonFor, operator } = await startLinkedBot((people) => ({
    ...aniOwns(people),
    WHO_MAY_USE: 'everyone',
  }));
  expect(await ask(wa.addPerson({ name: 'Eka' }), undefined, '/help')).toEqual(HELP);
  expect(await ask(budi, kelas, `/block +${ani.phone}`)).toContain("Only the bot's owners");
  expect(await ask(ani, kelas, `/block @${budi.lid.split('@')[0]}`, { mentions: [budi] })).toBe('Blocked: Budi.');
  expect(await reasonFor(budi, undefined, '/help')).toBe('blocked');
  expect(await operator('/block')).toMatch(/Budi: \/unblock #\d+/);
  await operator(`/unblock +${budi.phone}`);
  expect(await ask(budi, kelas, '/help')).toEqual(HELP);
});

test('old backlog is stored and not answered', async () => {
  const { budi, kelas, ask, reasonFor } = await startLinkedBot();
  const minutesAgo = (minutes) => ({ timestamp: Math.floor(Date.now() / 1000) - minutes * 60 });
  expect(await reasonFor(budi, kelas, '/help', minutesAgo(16))).toBe('too-old');
  expect(await ask(budi, kelas, '/help', minutesAgo(14))).toEqual(HELP);
});
