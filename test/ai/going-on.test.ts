import { expect, test } from 'vitest';
import { startBot } from '../support/bot.ts';
import { GATEWAY_KEY, workspaceCalls } from '../support/gateway.ts';

const KELAS = { group: 'kelas' };
const STOPPED = 'You were stopped';
const NEW = { action: 'new', name: 'toko' };
const write = (path, content = 'x') => ({ action: 'write', path, content });
const saying = (content, ...inputs) => ({ ...workspaceCalls(...inputs), content });
const lastPrompt = ({ requests }) => requests.at(-1).messages.findLast(({ role }) => role === 'user').content;

test('a quick turn is one message, which opens with the cleaned words from beside its calls', async () => {
  const { send, gateway } = await startBot();
  gateway.script(
    saying(`<think>hmm</think>I will ring **[phone1]** with ${GATEWAY_KEY}`, NEW),
    saying('<think>only a thought</think>', write('a.txt')),
    saying('Ready.', write('b.txt')),
    'Ready.',
  );
  const replies = await send('ani', 'ring 0857-1111-2222');
  expect(replies).toHaveLength(1);
  expect(replies[0].text).toMatch(/^I will ring \*0857-1111-2222\* with \S+\n\nReady\.$/);
  expect(replies[0].text).not.toContain(GATEWAY_KEY);
});

test('a turn out of steps lists what happened, and only its person goes on from there, after a restart too', async () => {
  const first = await startBot({ AI_MAX_STEPS: '2', BOT_LANGUAGE: 'id' });
  first.gateway.script(
    saying('Sudah terbit!', NEW, write('a.js', 'console.log("stok habis"); process.exit(3)')),
    workspaceCalls({ action: 'run', path: 'a.js' }, { action: 'read', path: 'b.txt' }, write('index.html')),
  );
  const [, ...lists] = (await first.say('ani', 'bikin toko kue', KELAS)).split('\n\n');
  expect(lists).toEqual([
    'Yang sudah beres:\n- membuat workspace toko\n- menulis a.js\n- menulis index.html',
    'Yang gagal:\n- menjalankan program a.js\n- membaca b.txt',
  ]);
  await first.stop();

  const { say, gateway, sql } = await startBot({}, { dir: first.dir });
  gateway.script('Hm?', 'Hai', workspaceCalls(write('b.txt')), 'Beres');
  await say('budi', 'lanjut', KELAS);
  expect(lastPrompt(gateway)).not.toContain(STOPPED);
  await say('ani', 'halo', KELAS);
  await say('ani', 'lanjut', KELAS);
  expect(lastPrompt(gateway)).toMatch(
    /"bikin toko kue".*Done so far:.*writing index.html.*Failed:.*a\.js.*stok habis/s,
  );
  expect(sql('SELECT 1 FROM unfinished_work')).toEqual([]);
});

test('a turn out of time lists what it did, and the record goes with the erased request', async () => {
  const { say, gateway, sql } = await startBot({ AI_TURN_SECONDS: '3' });
  gateway.script(workspaceCalls(NEW), () => new Promise(() => undefined));
  expect(await say('ani', 'a shop')).toMatch(/too long.*"continue".*Done so far:\n- making the workspace toko$/s);
  expect(sql('SELECT 1 FROM unfinished_work')).toHaveLength(1);
  await say('ani', '/reset');
  expect(sql('SELECT 1 FROM unfinished_work')).toEqual([]);
});
