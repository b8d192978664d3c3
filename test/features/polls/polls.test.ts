import { expect, test, vi } from 'vitest';
import { startBot } from '../../support/bot.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

const KELAS = { group: 'kelas' };

test('a poll is read however it is typed, and one that WhatsApp would not take is explained', async () => {
  const { say } = await startBot();
  for (const typed of [
    'Makan? | Bakso | Soto |',
    'Makan?\r\n- Bakso\r\n\r\n- Soto',
    'Makan?\n1. Bakso\n2) Soto',
    'Makan?\nBakso | Soto',
    'Makan?\nBakso, Soto',
    'Makan? Bakso, Soto',
  ])
    expect(await say('ani', `/poll ${typed}`, KELAS), typed).toBe('📊 Makan?\n1. Bakso\n2. Soto');
  for (const [typed, cause] of [
    ['', 'at least 2 options'],
    ['Makan? | Bakso', 'at least 2 options'],
    ['Makan? | a | a', '"a" is there twice'],
    [`${'x'.repeat(256)} | a | b`, '255 characters'],
    [`Makan? | a | ${'x'.repeat(101)}`, 'Option 2 is too long'],
    [[...'?abcdefghijklm'].join('|'), '13 options'],
  ])
    expect(await say('ani', `/voting ${typed}`, KELAS)).toContain(cause);
});

test('the playground votes, changes and withdraws, and the command and the model read the same result', async () => {
  const { say, send, api, gateway } = await startBot();
  const vote = (from, numbers, more) => send(from, '', { ...KELAS, vote: numbers, ...more });
  const refusal = async (more) => {
    const response = await api('playground', {
      method: 'POST',
      body: JSON.stringify({ from: 'x', ...KELAS, ...more }),
    });
    return [response.status, (await response.json()).error];
  };
  expect(await say('ani', '/poll results', KELAS)).toContain('no poll in this chat');
  expect(await refusal({ vote: [1] })).toEqual([400, expect.stringContaining('no poll')]);
  const [{ poll }] = await send('dodi', '/poll Makan? | Bakso | Soto', KELAS);
  for (const numbers of [[0], [3], [1, 2]])
    expect(await refusal({ vote: numbers })).toEqual([400, 'Choose one number from 1 to 2.']);
  for (const from of ['ani', 'budi', 'cici', 'dodi']) expect(await vote(from, [1])).toEqual([]);
  await vote('dodi', []);
  await say('ani', '/poll multi Kapan? Senin, Selasa', KELAS);
  await vote('cici', [2], { poll: poll.id });
  await vote('dodi', [1, 2]);

  const lunch = '🗳️ Makan?\n1. Bakso (2): ani, budi\n2. Soto (1): cici\n3 people have voted.\nNot voted (1): dodi';
  expect(await say('ani', '/voting Hasil makan', KELAS)).toBe(lunch);
  expect(await say('ani', '/poll results', KELAS)).toContain('1. Senin (1): dodi\n2. Selasa (1): dodi\n1 person has');
  expect(await say('ani', '/poll results futsal', KELAS)).toContain('- Kapan?\n- Makan?');
  expect(await say('ani', '/poll results', { group: 'lain' })).toContain('no poll in this chat');
  expect(await refusal({ vote: [1], poll: poll.id, group: 'lain' })).toEqual([
    400,
    expect.stringContaining('no record'),
  ]);
  gateway.script(toolCalls(['poll', { results: true, question: 'Makan?' }]), 'Bakso.');
  await say('ani', 'siapa pilih apa?', KELAS);
  expect(toolResults(gateway.requests[1])).toEqual([lunch]);

  await say('budi', '/forget me');
  expect(await say('ani', '/poll results makan', KELAS)).toContain('Bakso (1): ani\n');
});

test('words about results or closing stay a poll’s own unless they are set apart', async () => {
  const { say } = await startBot();
  for (const [typed, expected] of [
    ['Hasil rapat? | Setuju | Tidak', /^📊 Hasil rapat\?\n1. Setuju\n2. Tidak$/],
    ['Results? good, bad', /^📊 Results\?/],
    ['Kantin? | buka | tutup jam 9', /2. tutup jam 9$/],
    ['Kantin? | Tutup: 20.00 | Tutup: 21.00', /2. Tutup: 21.00$/],
    ['Makan? | a | b | closes: in 2 hours', /2. b\nThe poll closes on/],
    ['multi Makan?\r\n- a\r\n- b\r\nTutup: besok jam 7', /more\)\nThe poll closes on .* 07:00/],
    ['Makan? a, b, tutup: 20 menit lagi', /2. b\nThe poll closes on/],
    ['Makan? | a | b | closes: someday', /^I could not read the time/],
    ['Makan? | a | b | closes: every monday 07:00', /^A poll closes only once/],
  ])
    expect(await say('ani', `/poll ${typed}`, KELAS), typed).toMatch(expected);
});

test('a result that fell due while the bot was stopped is posted once, and later votes do not count', async () => {
  const first = await startBot();
  const asked = { question: 'Makan?', options: ['Bakso', 'Soto'], closes: 'besok jam 7' };
  first.gateway.script(toolCalls(['poll', asked]), 'Sudah.');
  expect(await first.say('ani', 'bikin polling', KELAS)).toMatch(/closes on .* 07:00/);
  await first.send('budi', '', { ...KELAS, vote: [2] });
  await first.stop();
  first.sql('UPDATE polls SET closes_at = ?', Date.now() - 1);

  const second = await startBot({}, { dir: first.dir });
  const posted = () => second.sql("SELECT text FROM messages WHERE text LIKE '%Not voted%'");
  await vi.waitUntil(() => posted().length, 20_000);
  expect(await second.say('budi', '/poll results', { ...KELAS, vote: [1] })).toMatch(
    /^(🗳️ Makan\?\n1. Bakso \(0\)\n2. Soto \(1\): budi\n.*\nNot voted \(1\): ani\nThe poll closed on .*\n?){2}$/u,
  );
  expect(second.sql('SELECT announced FROM polls')).toEqual([{ announced: 1 }]);
});
