import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { startBot } from '../../support/bot.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

const KELAS = { group: 'kelas' };
const ADMIN = { ...KELAS, admin: true };
const OVERHEARD = { ...KELAS, addressed: false };

test('/everyone is for admins until they open it up, by command or tool, and its cool-down outlasts a restart', async () => {
  const first = await startBot();
  expect(await first.say('ani', '/everyone')).toContain('only in a group');
  expect(await first.say('budi', '/semua woi', KELAS)).toContain('Only admins');
  expect(await first.say('budi', '/set everyone all', KELAS)).toContain("Only the group's admins");
  first.gateway.script(toolCalls(['everyone', { text: 'woi' }]), 'Nggak bisa.');
  expect(await first.say('budi', 'tag semua', KELAS)).toBe('Nggak bisa.');
  expect(toolResults(first.gateway.requests[1])[0]).toContain('Only admins');
  expect(await first.send('ani', '/everyone rapat', ADMIN)).toEqual([{ text: '📣 @ani is calling everyone\n\nrapat' }]);
  await first.say('ani', '/atur everyone semua', ADMIN);
  await first.stop();

  const { say, sql } = await startBot({}, { dir: first.dir });
  expect(await say('ani', '/everyone', ADMIN)).toContain('in 5 min');
  sql('UPDATE group_tallies SET last_at = last_at - 600000');
  expect(await say('budi', '/everyone', KELAS)).toContain('in 20 min');
  sql('UPDATE group_tallies SET last_at = 0');
  expect(await say('budi', '/everyone', KELAS)).toBe('📣 @budi is calling everyone');
  expect(await say('budi', '/everyone', { group: 'lain' })).toContain('Only admins');
});

test('the model may send three polls and one reaction, and its four tools take at most 230 tokens', async () => {
  const { say, gateway } = await startBot();
  const poll = ['poll', { question: 'Key sk-fake-gateway-key?', options: ['a', 'b'], multiple: true }];
  const reactions = ['ok', '❤', '👍'].map((emoji) => ['react', { emoji }]);
  gateway.script(toolCalls(poll, poll, poll, poll, ...reactions), 'Sudah.');
  const said = await say('ani', 'bikin polling', KELAS);
  expect(said.match(/📊/g)).toHaveLength(3);
  expect(said).not.toContain('sk-fake');
  expect(said).toMatch(/one or more\)\n❤️\nSudah.$/);
  expect(toolResults(gateway.requests[1]).slice(3).join()).toMatch(/At most 3.*one emoji.*Sent.*already/);
  const own = gateway.requests[0].tools.filter((tool) => /^(everyone|poll|react|missed)$/.test(tool.function.name));
  expect(own).toHaveLength(4);
  expect(encode(JSON.stringify(own)).length).toBeLessThanOrEqual(230);
});

test('/summary covers this group since the person last spoke, masked and on their budget', async () => {
  const { say, gateway } = await startBot({ USER_DAILY_TOKENS: '200' });
  await say('budi', 'kabar lama', OVERHEARD);
  await say('ani', 'aku pergi dulu', OVERHEARD);
  expect(await say('ani', '/summary', KELAS)).toContain('Nothing new');
  await say('budi', 'rapat Jumat, hubungi 0812-3456-7890', OVERHEARD);
  await say('budi', 'rahasia', { group: 'lain', addressed: false });
  await say('ani', '/ping', KELAS);
  gateway.script({ status: 401, body: { error: { message: 'provider detail' } } });
  gateway.otherwise = '**Rapat** Jumat, [phone1]';
  expect(await say('ani', '/summary', KELAS)).not.toMatch(/provider detail|Rapat/);
  const sent = JSON.stringify(gateway.requests[0]);
  expect(sent).toContain('rapat Jumat, hubungi [phone1]');
  expect(sent).not.toMatch(/kabar lama|rahasia|Pong|3456|"tools"/);
  expect(await say('ani', '/summary entah kapan', KELAS)).toContain('/summary 50');
});

test('a long absence is summarised within bounds, by command and in plain words, until the budget is spent', async () => {
  const { say, gateway } = await startBot({ USER_DAILY_TOKENS: '300', AI_CONTEXT_TOKENS: '5000' });
  for (let i = 0; i < 120; i++) await say('budi', `pesan ${i} ${'0812-3456-7890 ok '.repeat(200)}`, OVERHEARD);
  gateway.script('**Rapat**, [phone1]', toolCalls(['missed', {}]), 'Rapat.');
  expect(await say('ani', '/rangkum', KELAS)).toMatch(/newest \d+ messages.\n\n\*Rapat\*, 0812-3456-7890$/);
  expect(encode(JSON.stringify(gateway.requests[0])).length).toBeLessThan(5000);
  expect(await say('ani', 'aku ketinggalan apa?', KELAS)).toMatch(/^Rapat.\n\n.*newest \d+ messages/);
  expect(toolResults(gateway.requests[2])[0]).toMatch(/only the newest.*pesan 11\d \[phone1]/s);
  expect(JSON.stringify(gateway.requests.slice(0, 3))).not.toContain('0812');
  gateway.otherwise = 'recap';
  expect(await say('ani', '/summary 5', KELAS)).toContain('Your AI budget');
});

test("/forget me erases the person's reminders in every chat, and nobody else's", async () => {
  const { say, sql } = await startBot();
  await say('ani', '/remind besok jam 7 obat');
  await say('ani', '/remind besok jam 7 piket', KELAS);
  await say('budi', '/remind besok jam 7 futsal', KELAS);
  expect(await say('ani', '/forget me')).toContain('memories and reminders are erased');
  expect(sql('SELECT text FROM reminders')).toEqual([{ text: 'futsal' }]);
});

test('/help lists /everyone only to those who may use it', async () => {
  const { say } = await startBot();
  const admin = { ...KELAS, admin: true };
  expect(await say('ani', '/help', admin)).toContain('/everyone');
  expect(await say('budi', '/help', KELAS)).not.toContain('/everyone');
  await say('ani', '/set everyone all', admin);
  expect(await say('budi', '/help', KELAS)).toContain('/everyone');
});

test('a summary that the AI gives ends an outage, as an answer does', async () => {
  const { say, gateway, sql } = await startBot();
  await say('budi', 'rapat Jumat', OVERHEARD);
  gateway.script({ status: 401, body: { error: { message: 'no' } } }, 'Rapat.');
  await say('ani', '/summary 5', KELAS);
  expect(sql('SELECT turns FROM ai_outage')).toEqual([{ turns: 1 }]);
  expect(await say('ani', '/summary 5', KELAS)).toContain('Rapat.');
  expect(sql('SELECT turns FROM ai_outage')).toEqual([]);
});
