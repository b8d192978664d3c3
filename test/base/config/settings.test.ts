import { describe, expect, test } from 'vitest';
import { TOPICS } from '../../../src/app/settings.ts';
import { parseEnvFile } from '../../../src/base/config/env-file.ts';
import { mergeVariables, parseSettings } from '../../../src/base/config/load.ts';
import { parsePhoneNumber } from '../../../src/base/config/phone.ts';
import { settingsIn } from '../../../src/base/config/settings.ts';
import { siteBase } from '../../../src/features/sites/link.ts';
import { capturedLog, testSettings } from '../../support/basics.ts';

test.for(settingsIn(TOPICS))('the example of %s is valid', ([name, { example }]) => {
  expect(parseSettings(TOPICS, { [name]: example })[name]).toBeDefined();
});

test('the environment wins over .env, which wins over the default, and empty means unset', () => {
  const file = { BOT_LANGUAGE: 'en', RUN_CONCURRENCY: '3', BOT_TIMEZONE: '' };
  expect(parseSettings(TOPICS, mergeVariables(file, { BOT_LANGUAGE: ' ', RUN_CONCURRENCY: '4' }))).toMatchObject({
    BOT_LANGUAGE: 'en',
    RUN_CONCURRENCY: 4,
    BOT_TIMEZONE: 'Asia/Jakarta',
  });
});

test('under a panel it listens on the allocation, and elsewhere on loopback', () => {
  expect(parseSettings(TOPICS, {})).toMatchObject({ HOST: '127.0.0.1', PORT: 3000 });
  expect(parseSettings(TOPICS, { SERVER_PORT: '25565' })).toMatchObject({ HOST: '0.0.0.0', PORT: 25565 });
  expect(() => parseSettings(TOPICS, { SERVER_PORT: '25565', SITE_PORT: '25565' })).toThrow(
    'SITE_PORT is the same as PORT',
  );
});

test('values are read as people type them', () => {
  const typed = {
    WA_ENABLED: 'False',
    BOT_TIMEZONE: 'wita',
    AI_MODEL: 'a , b,',
    PUBLIC_URL: 'HTTP://Bot.Example.com:81/',
    OWNER_NUMBERS: '0812-3456-789; +1 555 000 0002',
  };
  expect(parseSettings(TOPICS, typed)).toMatchObject({
    WA_ENABLED: false,
    BOT_TIMEZONE: 'Asia/Makassar',
    AI_MODEL: ['a', 'b'],
    PUBLIC_URL: 'http://bot.example.com:81',
    OWNER_NUMBERS: ['628123456789', '15550000002'],
  });
});

test.for([
  '08123456789',
  '+62 812-3456-789',
  '+62 (0)812 3456 789',
  '0062.812.3456.789',
  '\u202a+62 812\u20113456\u2011789\u202c',
])('the phone number %j', (typed) => expect(parsePhoneNumber(typed)).toBe('628123456789'));

test.for(['', '0812', 'ani', '6.28123E+11', '08123456789 08123456780'])('%j is no phone number', (typed) => {
  expect(parsePhoneNumber(typed)).toBeUndefined();
});

describe('.env', () => {
  test.for([
    ['AI_API_KEY=a#b', 'a#b'],
    ['export ai_api_key = abc  # mine', 'abc'],
    ['AI_API_KEY="a #b" # mine', 'a #b'],
    ['AI_API_KEY=“abc”', 'abc'],
    ['AI_API_KEY=abc\n\n# AI_API_KEY=old\nAI_API_KEY=', 'abc'],
    ['AI_API_KEY= # none yet', undefined],
  ])('reads %j', ([text, value]) => expect(parseEnvFile(text).AI_API_KEY).toBe(value));

  test.for(['A=1\nAI_MODEL: x', 'A=1\nAI_MODEL="x', 'A=1\nA=2'])('names the line in %j', (text) => {
    expect(() => parseEnvFile(text)).toThrow('.env line 2');
  });
});

test.for([
  [{ PUBLIC_URL: 'https://bot.example.com', SITE_PORT: '81' }, 'https://bot.example.com', true],
  [{ SERVER_IP: '203.0.113.9', SERVER_PORT: '80', SITE_PORT: '81' }, 'http://203.0.113.9:81', true],
  [{ SERVER_IP: '172.18.0.1', SERVER_PORT: '80' }, 'http://172.18.0.1:80', false],
  [{ SERVER_IP: '0.0.0.0', SERVER_PORT: '80' }, 'http://localhost:80', false],
  [{}, 'http://127.0.0.1:3000', false],
])('the links for %j', ([variables, url, reachable]) => {
  expect(siteBase(parseSettings(TOPICS, variables))).toEqual({ url, reachable });
});

test('the log hides secrets, also in a cause, and prefixes every line', () => {
  const { log, lines } = capturedLog(testSettings({ AI_API_KEY: 'sk-first-key,sk-second-key' }));
  log.error({ id: '', en: 'Failed' }, new Error('bad key sk-second-key\nstop'));
  expect(lines.map((line) => line.slice(9))).toEqual(['ERROR Failed (bad key ••••', 'ERROR stop)']);
});

test.for([
  ['https://ai.example/v1?key=rahasia', 'https://ai.example/v1?••••'],
  ['https://me:rahasia@ai.example/v1', 'https://••••@ai.example/v1'],
])('D3: the complaint about %s leaves its key out', ([AI_BASE_URL, shown]) => {
  expect(() => parseSettings(TOPICS, { AI_BASE_URL })).toThrow(`"${shown}"`);
});
