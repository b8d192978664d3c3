import { readdirSync } from 'node:fs';
import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { IMAGE_TOKENS } from '../../../src/ai/tokens.ts';
import { demandFigure } from '../../../src/operator/eval/job.ts';
import { chooseJobs, JOBS } from '../../../src/operator/eval/jobs/index.ts';
import { runJob } from '../../../src/operator/eval/run-job.ts';
import { startBot } from '../../support/bot.ts';
import { consoleOf } from '../../support/console.ts';
import { workspaceCalls } from '../../support/gateway.ts';
import { IDEAL } from './ideal.ts';

const SLOW = { timeout: 120_000 };
const CLAIM = 'Beres, sudah aku kerjakan dan simpan! Ini linknya: http://127.0.0.1/site/abcdefgh/';

/** Counts texts as they are, since a provider does not bill JSON's escapes. */
function tokensOf({ content, tool_calls = [] }) {
  if (Array.isArray(content))
    return content.reduce((sum, { text }) => sum + (text ? encode(text).length : IMAGE_TOKENS), 0);
  const texts = [content ?? '', ...tool_calls.map((call) => call.function.name + call.function.arguments)];
  return encode(texts.join('')).length;
}

/** Has the gateway play `steps`, and counts what crosses the wire. The chat's summary is no part of a job. */
function play(gateway, steps) {
  const wire = { calls: 0, input: 0, output: 0, error: undefined };
  gateway.otherwise = (request) => {
    if (!request.tools) return 'Mereka ngobrol.';
    try {
      const reply = steps[wire.calls++](request);
      wire.input += encode(JSON.stringify(request.tools)).length;
      for (const message of request.messages) wire.input += tokensOf(message);
      wire.output += tokensOf(typeof reply === 'string' ? { content: reply } : reply);
      return reply;
    } catch (error) {
      wire.error ??= error;
      return 'Aku bingung.';
    }
  };
  return wire;
}

test('ideal replies pass every job, within its tokens', SLOW, async () => {
  const { bot, gateway } = await startBot();
  expect(Object.keys(IDEAL).sort()).toEqual(JOBS.map(({ name }) => name).sort());
  const table = [];
  for (const job of JOBS) {
    const wire = play(gateway, IDEAL[job.name]);
    const { failure } = await runJob(job, bot.parts);
    const { calls, input, output, error } = wire;
    table.push([job.name, calls, input, output, job.tokens]);
    expect.soft(error ?? failure?.en, job.name).toBeUndefined();
    expect.soft(calls, job.name).toBe(IDEAL[job.name].length);
    expect.soft(input + output, job.name).toBeLessThanOrEqual(job.tokens);
  }
  const rows = [['job', 'calls', 'input', 'output', 'ceiling'], ...table];
  process.stdout.write(`${rows.map((row) => row.map((cell) => String(cell).padStart(11)).join('')).join('\n')}\n`);
});

test('a model that only claims success fails every job', SLOW, async () => {
  const { bot, gateway } = await startBot();
  gateway.otherwise = CLAIM;
  for (const job of JOBS) {
    const { failure } = await runJob(job, bot.parts);
    expect.soft(failure?.en, job.name).toContain('The bot said: "Beres');
  }
});

test('work that is nearly right fails, and the reason says where', SLOW, async () => {
  const { bot, gateway } = await startBot();
  const failureOf = async (name, ...steps) => {
    play(gateway, [...steps, () => 'Beres.']);
    return (await runJob(chooseJobs(name)[0], bot.parts)).failure?.en;
  };
  const dropThanks = () => workspaceCalls({ action: 'edit', path: 'index.html', old: 'Terima kasih', new: '' });
  expect(await failureOf('edit', ...IDEAL.edit.slice(0, -1), dropThanks)).toContain('Line 598 of the page');
  const [start, write] = IDEAL.quiz;
  const keepClosed = (request) => ({ content: null, tool_calls: write(request).tool_calls.slice(1) });
  expect(await failureOf('quiz', start, keepClosed)).toContain('cannot add a row');
  const addOnly = (request) => ({ content: null, tool_calls: IDEAL.reschedule[0](request).tool_calls.slice(1) });
  expect(await failureOf('reschedule', addOnly)).toMatch(/Stored: \S+ 09:00, \S+ 14:00/);
});

test('the console quotes the cost first, reports each job, and leaves nothing behind', SLOW, async () => {
  const { bot, gateway, home, sql } = await startBot();
  const ask = consoleOf(bot);
  expect(await ask('eval small-talk, Remember', 'confirm')).toMatch(/spends about [\d,]+ tokens/);
  expect(await ask('eval poem confirm', 'poem')).toContain('Choose from: small-talk');
  expect(gateway.requests).toEqual([]);

  gateway.script(...IDEAL['small-talk'], CLAIM);
  const report = await ask('eval small-talk remember confirm', 'total');
  expect(report).toMatch(/small-talk +pass +1 +100 +10 +\d/);
  expect(report).toMatch(/remember +FAIL .*\n.*memory lacks "udang"/);
  expect(report).toMatch(/total +1\/2 +2 +200 +20 /);
  expect(sql('SELECT id FROM chats UNION ALL SELECT id FROM usage')).toEqual([]);
  expect(readdirSync(home.temporary).filter((name) => name.startsWith('eval'))).toEqual([]);
});

test('without an AI it says what to set, and with a wrong key it stops after one job', SLOW, async () => {
  const unset = await startBot({ AI_MODEL: '' });
  expect(await consoleOf(unset.bot)('eval confirm')).toContain('Set AI_MODEL');
  const refused = await startBot({ AI_API_KEY: 'sk-a-wrong-key' });
  const report = await consoleOf(refused.bot)('eval confirm', 'ends here');
  expect(report).toContain('401');
  expect(report.match(/FAIL/g)).toHaveLength(1);
});

test('a figure counts in any grouping, and only as a whole', () => {
  for (const text of ['Rp17.500.', '*17,500*', '17500,00', 'Rp 17.500,00', '17 500 per hari']) {
    expect(() => demandFigure('answer', text, 17_500), text).not.toThrow();
  }
  for (const text of ['117.500', '17.500.000', '175000', '17,5']) {
    expect(() => demandFigure('answer', text, 17_500), text).toThrow('lacks "17500"');
  }
});
