import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { CONSOLE_COMMANDS } from '../../../src/operator/console/commands.ts';
import { restore } from '../../../src/operator/console/data.ts';
import { startBot } from '../../support/bot.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

const KELAS = { group: 'kelas' };
const HOUR = 3_600_000;
const decisionsIn = (text) => [...new Set(text.match(/PUTUSAN\d+\b/g))];
const isNotes = ({ messages }) => messages[0].content.startsWith('You take notes');
const textOf = ({ messages }) => messages.map(({ content }) => content ?? '').join('\n');
const tokensOf = (request) => encode(textOf(request) + JSON.stringify(request.tools ?? '')).length;

/** A group with a decision in every 50th message, and a model that keeps those and writes as many words as it may. */
async function busyGroup(count, values = {}) {
  const bot = await startBot(values);
  const { say, sql, gateway } = bot;
  await say('budi', 'PUTUSAN0', { ...KELAS, addressed: false });
  sql(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count - 1})
    INSERT INTO messages (chat_id, external_id, sender_id, sent_at, text, state)
    SELECT 1, 'm' || i, 1, ${Date.now()}, iif(i % 50 = 0, 'jadi fix ya PUTUSAN' || i, 'nanti sore pada ke kantin nggak ' || i),
      'context' FROM n`);
  const model = { asks: {}, whileWriting: () => {}, spent: 0 };
  gateway.otherwise = (request) => {
    if (request.tools && toolResults(request).length === 0) return toolCalls(['missed', model.asks]);
    if (isNotes(request)) model.whileWriting(textOf(request));
    const words = Number(/at most (\d+) words/.exec(textOf(request))?.[1] ?? 0);
    const decisions = decisionsIn(textOf(request));
    const content = [...decisions, ...Array(Math.max(1, words - 2 * decisions.length)).fill('kantin')].join(' ');
    const usage = { prompt_tokens: tokensOf(request), completion_tokens: encode(content).length };
    model.spent += usage.prompt_tokens + usage.completion_tokens;
    return { content, usage };
  };
  async function ask(from, text) {
    const [start, spent] = [gateway.requests.length, model.spent];
    const reply = await say(from, text, KELAS);
    const requests = gateway.requests.slice(start);
    return { reply, requests, calls: requests.length, tokens: model.spent - spent };
  }
  return { ...bot, model, ask };
}

test.for([
  { count: 504, first: [3, 12_600], again: [1, 3_100] },
  { count: 2000, first: [11, 52_000], again: [1, 3_600] },
])('$count messages keep every decision, and are read only once', async ({ count, first, again }) => {
  const { ask, model } = await busyGroup(count);
  const decisions = Math.ceil(count / 50);
  const cold = await ask('ani', `/summary ${count}`);
  expect(cold.reply).toContain(`The last ${count} messages`);
  expect(decisionsIn(cold.reply)).toHaveLength(decisions);
  const warm = await ask('cici', `/rangkum ${count} pesan`);
  expect(decisionsIn(warm.reply)).toHaveLength(decisions);
  expect([cold.calls, warm.calls]).toEqual([first[0], again[0]]);
  expect(cold.tokens).toBeLessThan(first[1]);
  expect(warm.tokens).toBeLessThan(again[1]);

  model.asks = { last: count };
  const inWords = await ask('dedi', 'aku ketinggalan apa?');
  expect(decisionsIn(inWords.reply)).toHaveLength(decisions);
  expect(inWords.requests.slice(0, 2).filter(isNotes)).toEqual([]);
});

test('asking in words sends nothing that the prompt shows', async () => {
  const { ask } = await busyGroup(504);
  await ask('ani', 'aku ketinggalan apa?');
  const { reply, requests } = await ask('cici', 'aku ketinggalan apa?');
  expect(decisionsIn(reply)).toHaveLength(11);
  const answer = requests.findLast(({ tools }) => tools);
  const messages = answer.messages.filter(({ role }) => role !== 'assistant');
  const said = textOf({ messages }).match(/nggak \d+|PUTUSAN[1-3]?\d?0\b/g);
  expect(said).toEqual([...new Set(said)]);
  expect(toolResults(answer)[0]).toContain('together with the recap');
});

test('two who ask at once pay for each piece once', async () => {
  const { ask, gateway } = await busyGroup(504);
  await Promise.all([ask('ani', '/summary'), ask('cici', '/summary')]);
  expect(gateway.requests.filter(isNotes)).toHaveLength(2);
});

test.for([
  ['deleted', "UPDATE messages SET text = '', erased = 1"],
  ['edited', "UPDATE messages SET text = 'batal', edited_at = 1"],
  ['removed', 'DELETE FROM messages'],
])('a message that is %s costs one piece', async ([, change]) => {
  const { ask, sql } = await busyGroup(700);
  await ask('ani', '/summary');
  sql(`${change} WHERE external_id = 'm250'`);
  expect(JSON.stringify(sql('SELECT text FROM summary_pieces'))).not.toContain('PUTUSAN250');
  const { reply, calls } = await ask('cici', '/summary');
  expect(calls).toBe(2);
  expect(decisionsIn(reply)).toHaveLength(13);
});

test.for(['expires_at = 1', "text = 'batal', edited_at = 1"])(
  'a piece goes with what it quoted: %s',
  async (change) => {
    const { ask, sql, bot } = await busyGroup(700);
    sql("INSERT INTO quotes SELECT id, 'm50', 'PUTUSAN50' FROM messages WHERE external_id = 'm300'");
    await ask('ani', '/summary');
    const holding = () => sql("SELECT id FROM summary_pieces WHERE text LIKE '%PUTUSAN50 %'");
    expect(holding()).toHaveLength(2);
    sql(`UPDATE messages SET ${change} WHERE external_id = 'm50'`);
    bot.parts.eraser.sweep(Date.now());
    expect(holding()).toEqual([]);
    expect(decisionsIn((await ask('cici', '/summary')).reply)).not.toContain('PUTUSAN50');
  },
);

test('prune takes the pieces of what it erases, and a restore brings none of them back', async () => {
  const { ask, sql, bot, stop } = await busyGroup(700);
  const summarised = () => decisionsIn(JSON.stringify(sql('SELECT text FROM summary_pieces ORDER BY last_id')));
  await ask('ani', '/summary');
  await bot.backups.take('manual');
  sql('UPDATE messages SET sent_at = 1 WHERE id <= 100');
  await CONSOLE_COMMANDS.get('prune').run('90d confirm', { bot });
  bot.parts.eraser.erase(1, 'm450');
  const middle = ['PUTUSAN200', 'PUTUSAN250', 'PUTUSAN300', 'PUTUSAN350'];
  expect(summarised()).toEqual(middle);
  await restore('1 confirm', { bot, whileStopped: (work) => stop().then(work) });
  expect(summarised()).toEqual(middle);
});

test.for(['<msg', '<recap>PUTUSAN'])('what is erased while a call reads %s reaches no answer', async (material) => {
  const { ask, sql, model } = await busyGroup(504, { AI_CONTEXT_TOKENS: '4000' });
  model.whileWriting = (text) => {
    if (text.includes(material) && text.includes('PUTUSAN250'))
      sql("UPDATE messages SET text = '', erased = 1 WHERE external_id = 'm250'");
  };
  const { reply } = await ask('ani', 'aku ketinggalan apa?');
  expect(decisionsIn(reply)).toHaveLength(10);
  expect(reply + JSON.stringify(sql('SELECT text FROM summary_pieces'))).not.toContain('PUTUSAN250');
});

test.for([
  ['3000', '/summary'],
  ['6000', 'aku ketinggalan apa?'],
])('a context of %s holds every decision of 2,000 messages: %s', async ([context, text]) => {
  const { ask } = await busyGroup(2000, { AI_CONTEXT_TOKENS: context });
  const { reply, requests } = await ask('ani', text);
  expect(reply).not.toContain('only the newest');
  expect(decisionsIn(reply)).toHaveLength(40);
  expect(Math.max(...requests.map(tokensOf))).toBeLessThan(Number(context));
});

test('a budget that ends first is kept, the reply says what it covers, and the next asker goes on', async () => {
  const { ask } = await busyGroup(1000, { USER_DAILY_TOKENS: '17000' });
  const { reply, tokens } = await ask('ani', '/summary');
  const covered = Number(/budget is nearly spent, so this covers only the newest (\d+)/.exec(reply)?.[1]);
  expect(tokens).toBeLessThanOrEqual(17_000);
  expect(covered).toBeGreaterThan(400);
  expect(decisionsIn(reply)).toHaveLength(Math.floor(covered / 50));
  expect(decisionsIn((await ask('cici', '/summary')).reply)).toHaveLength(20);
});

test('a piece that fails, or more than 2,000 messages, are owned up to', async () => {
  const { ask, gateway } = await busyGroup(2100);
  gateway.script('catatan', '<think>hm</think>'.padEnd(5000, 'x'));
  expect((await ask('ani', '/summary')).reply).toMatch(/only the newest \d{3} messages. Ask again/);
  expect((await ask('ani', '/summary 9000')).reply).toContain('a lot, so this covers only the newest 2000');
});

test('a period is covered, by command and in words, and nothing around it', async () => {
  const { ask, sql, model } = await busyGroup(504);
  sql(`UPDATE messages SET sent_at = sent_at - iif(id <= 120, 72, 24) * ${HOUR} WHERE id <= 420`);
  const yesterday = [150, 200, 250, 300, 350, 400].map((at) => `PUTUSAN${at}`);
  const { reply } = await ask('ani', '/rangkum kemarin');
  expect(reply).toContain('300 messages (kemarin)');
  expect(decisionsIn(reply)).toEqual(yesterday);
  expect(decisionsIn((await ask('ani', '/summary 3 jam')).reply)).toEqual(['PUTUSAN450', 'PUTUSAN500']);
  expect((await ask('ani', '/summary tahun 2001')).reply).toContain('no messages from that time');
  model.asks = { period: 'since yesterday' };
  expect(decisionsIn((await ask('cici', 'ada apa?')).reply).sort()).toEqual([...yesterday, 'PUTUSAN450', 'PUTUSAN500']);
});

test('the recap rolls a summary of format 12 and old pieces forward, until their message is erased', async () => {
  const { ask, sql, gateway } = await busyGroup(1700);
  sql("INSERT INTO summary_pieces (chat_id, first_id, last_id, text) VALUES (1, 1, 1690, 'PUTUSAN9999')");
  sql(`WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 6)
    INSERT INTO summary_pieces (chat_id, first_id, last_id, message_count, text)
    SELECT 1, i * 200 + 1, i * 200 + 200, 200, 'PUTUSAN800' || i || '${' kantin'.repeat(90)}' FROM n`);
  const answer = gateway.otherwise;
  gateway.otherwise = (request) => (request.tools ? 'ok' : answer(request));
  const prompt = async () => textOf((await ask('ani', 'halo')).requests.find(({ tools }) => tools));
  await prompt();
  await expect.poll(() => gateway.requests.filter(isNotes).length, { timeout: 10_000 }).toBe(2);
  await expect.poll(prompt, { timeout: 10_000 }).toContain('PUTUSAN8000');
  expect(await prompt()).toContain('PUTUSAN9999');
  sql("UPDATE messages SET erased = 1, text = '' WHERE id = 5");
  expect(await prompt()).not.toMatch(/PUTUSAN8000|PUTUSAN9999/);
});
