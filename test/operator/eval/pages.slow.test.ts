import { expect, test } from 'vitest';
import { chooseJobs } from '../../../src/operator/eval/jobs/index.ts';
import { runJob } from '../../../src/operator/eval/run-job.ts';
import { startBot } from '../../support/bot.ts';
import { startBrowser } from '../../support/browser.ts';
import { IDEAL } from './ideal.ts';

const MARKUP = '<b>Budi</b>';

/** Does the job with its ideal replies, and opens its link on two phones before the job's own check. */
async function onTwoPhones(context, name, use) {
  const browser = await startBrowser(context);
  const { bot, gateway } = await startBot();
  gateway.script(...IDEAL[name]);
  const [job] = chooseJobs(name);
  const errors = [];
  async function open(link) {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 }, isMobile: true });
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(link);
    return page;
  }
  const run = (group) =>
    job.run({
      ...group,
      async ask(text) {
        const answer = await group.ask(text);
        const [link] = /http\S+/.exec(answer.text);
        if (!text.startsWith('/')) await use(await open(link), await open(link));
        return answer;
      },
    });
  expect((await runJob({ ...job, run }, bot.parts)).failure).toBeUndefined();
  expect(errors).toEqual([]);
}

async function send(page, ...values) {
  for (const [at, value] of values.entries()) await page.locator('input').nth(at).fill(value);
  await page.locator('button').click();
}

async function expectList(page, items) {
  const shown = async () => (await page.locator('li').allTextContents()).map((text) => text.replaceAll('\u2060', ''));
  await expect.poll(shown, { timeout: 20_000 }).toEqual(items);
}

test('the sign-up page shows one phone what another entered, as text', (context) =>
  onTwoPhones(context, 'sign-up', async (ani, budi) => {
    await send(budi, MARKUP, 'XII 2');
    await expectList(ani, [`${MARKUP}, XII 2`]);
  }));

test('the quiz ranks both players on both phones', (context) =>
  onTwoPhones(context, 'quiz', async (ani, budi) => {
    await send(budi, MARKUP, 'Malang', 'Denpasar', 'Tual');
    await send(ani, 'Ani', 'surabaya', 'Denpasar', 'Ambon');
    for (const page of [ani, budi]) await expectList(page, ['Ani: 3', `${MARKUP}: 1`]);
  }));
