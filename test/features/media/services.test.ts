import { encode } from 'gpt-tokenizer';
import { describe, expect, test, vi } from 'vitest';
import { endpointOf } from '../../../src/features/media/services.ts';
import { testSettings } from '../../support/basics.ts';
import { toolCalls } from '../../support/gateway.ts';
import { NO_NETWORK } from '../../support/network.ts';
import { PICTURE } from '../../support/services.ts';
import { audio, bytesOf, NO_CHAT_AI, startWithServices } from './voice/setup.ts';

test('a key goes only to the address beside it', () => {
  const [chat, other] = ['https://chat.invalid/v1', 'https://other.invalid/v1'];
  const of = (values) =>
    endpointOf('IMAGE', testSettings({ AI_BASE_URL: chat, AI_API_KEY: 'chat', IMAGE_MODEL: 'm', ...values }));
  expect(of({})).toEqual({ url: chat, key: 'chat', model: 'm' });
  expect(of({ IMAGE_BASE_URL: `${chat}/` })).toEqual({ url: chat, key: 'chat', model: 'm' });
  expect(of({ IMAGE_BASE_URL: other })).toEqual({ url: other, key: undefined, model: 'm' });
  expect(of({ IMAGE_BASE_URL: other, IMAGE_API_KEY: 'own' })).toEqual({ url: other, key: 'own', model: 'm' });
  expect(of({ IMAGE_API_KEY: 'own' })).toEqual({ missing: ['IMAGE_BASE_URL'] });
});

test('an ability appears, in few tokens, as soon as its model is set', async () => {
  const { say, gateway, settings } = await startWithServices({ SPEECH_MODEL: '', IMAGE_MODEL: '' });
  gateway.otherwise = 'ok';
  async function tokensOf(name) {
    await say('ani', 'halo');
    const tool = gateway.requests.at(-1).tools.find((one) => one.function.name === name);
    return tool && encode(JSON.stringify(tool)).length;
  }
  expect([await tokensOf('speak'), await tokensOf('draw')]).toEqual([undefined, undefined]);
  expect(await say('ani', '/say halo')).toContain('has to set SPEECH_MODEL first');
  expect(await say('ani', '/gambar kucing')).toContain('has to set IMAGE_MODEL first');
  Object.assign(settings, { SPEECH_MODEL: 'google/gemini-3.8-flash-tts', IMAGE_MODEL: 'gpt-image-2.6-flare' });
  expect(await tokensOf('speak')).toBeLessThanOrEqual(60);
  expect(await tokensOf('draw')).toBeLessThanOrEqual(70);
});

test('no phone number is spoken or drawn, unless the operator shares them', async () => {
  const { say, send, gateway, services, settings } = await startWithServices();
  gateway.script(toolCalls(['speak', { text: 'call 9[phone1]' }], ['draw', { prompt: 'sign: [phone1:wa]' }]), 'Done');
  const replies = await send('ani', 'say and draw 0812-3456-7890');
  expect(replies.map(({ file, text }) => file?.mime ?? text)).toEqual([
    'audio/ogg',
    'image/png',
    expect.stringMatching(/^Done\n\nI left the phone number out/),
  ]);
  expect(await say('ani', '/say call +62 812 3456 7890')).toContain('I left the phone number out');
  settings.SHARE_PHONE_NUMBERS = true;
  await say('ani', '/say 081234567890');
  const sent = services.requests.map(({ body }) => body.input ?? body.prompt);
  expect(sent).toEqual(['call 9…', 'sign: …', 'call …', '081234567890']);
});

test('a spent budget stops all three, and /stop does not make a picture free', async () => {
  const { say, services, used } = await startWithServices({ USER_DAILY_TOKENS: '40000' });
  services.script(() => new Promise(() => undefined));
  const drawing = say('ani', '/image a cat');
  await vi.waitUntil(() => services.requests.length, 20_000);
  await say('ani', '/stop');
  expect(await drawing).toContain('stopped');
  await vi.waitUntil(() => used() === 40_000, 20_000);
  const spent = await say('ani', 'halo');
  for (const text of ['/image a cat', '/say hi', '/transcribe']) expect(await say('ani', text, audio())).toBe(spent);
  expect(services.requests).toHaveLength(1);
});

test('errors go to the log and not to members, cost nothing, and no redirect is followed', async () => {
  const { say, services, lines, used } = await startWithServices();
  const failure = (status, error) => Response.json({ error }, { status });
  services.script(
    failure(401, { message: 'Incorrect API key key-for-IMAGE' }),
    failure(400, { message: 'Refused: a rude cat', code: 'moderation_blocked' }),
    Response.redirect(`${services.origin}/picture.png`, 307),
  );
  const down = 'The image service is not working right now. Try again later, and tell my operator if it lasts.';
  expect(await say('ani', '/image a cat')).toBe(down);
  expect(await say('ani', '/image a rude cat')).toBe('The image service would not draw that. Try another description.');
  expect(await say('ani', '/image a cat')).toBe(down);
  expect(lines.join('\n')).toMatch(/Check IMAGE_API_KEY.*HTTP 401.*moderation_blocked.*HTTP 307/s);
  expect(lines.join('\n')).not.toMatch(/key-for|rude/);
  expect([used(), services.requests.length]).toEqual([0, 3]);
});

describe('pictures', () => {
  test.for([
    ['gpt-image-2.6-flare', {}],
    ['gemini-nano-banana-2.1', { response_format: 'b64_json' }],
  ])('/image draws with %s and no chat AI', async ([model, format]) => {
    const { send, services } = await startWithServices({ ...NO_CHAT_AI, IMAGE_MODEL: model, IMAGE_SIZE: '512x512' });
    expect((await send('ani', '/gambar kucing oren')).map(bytesOf)).toEqual([PICTURE]);
    expect(services.requests[0].body).toEqual({ model, prompt: 'kucing oren', size: '512x512', ...format });
  });

  test('a link is fetched without the key, and only from an allowed address', async () => {
    const network = { ...NO_NETWORK };
    const { send, say, services, lines } = await startWithServices({}, { network });
    const link = { data: [{ b64_json: null, url: `${services.origin}/picture.png` }] };
    services.script(link, link);
    expect(await say('ani', '/image a cat')).toContain('not working right now');
    expect(lines.join('\n')).toContain('must lead to a public address');
    network.allows = (address) => address === '127.0.0.1';
    expect((await send('ani', '/image a cat')).map(bytesOf)).toEqual([PICTURE]);
    expect(services.requests.slice(2)).toEqual([{ path: '/picture.png', key: undefined, body: '' }]);
  });

  test('a name is checked by where it leads, and so is a redirect, and a picture may not be endless', async () => {
    const resolve = async () => [{ address: '127.0.0.1', family: 4 }];
    const network = { ...NO_NETWORK, resolve };
    const { send, say, services, lines } = await startWithServices({}, { network });
    const link = { data: [{ url: `${services.origin.replace('127.0.0.1', 'pictures.invalid')}/picture.png` }] };
    services.script(link);
    await say('ani', '/image a cat');
    expect(services.requests).toHaveLength(1);
    network.allows = (address) => address === '127.0.0.1';
    const endless = Buffer.concat([PICTURE], 10 * 1024 * 1024);
    services.script(link, PICTURE, link, Response.redirect(link.data[0].url), PICTURE, link, endless);
    expect((await send('ani', '/image a cat')).map(bytesOf)).toEqual([PICTURE]);
    network.allows = vi.fn(network.allows);
    expect((await send('ani', '/image a cat')).map(bytesOf)).toEqual([PICTURE]);
    expect(network.allows).toHaveBeenCalledTimes(2);
    await say('ani', '/image a cat');
    expect(lines.join('\n')).toMatch(/private network.*> 9437184 B/s);
  });

  test('a data URL is read, and what is no picture is not sent', async () => {
    const { send, say, services } = await startWithServices();
    services.script({ data: [{ url: `data:image/png;base64,${PICTURE.toString('base64')}` }] });
    expect((await send('ani', '/image a cat')).map(bytesOf)).toEqual([PICTURE]);
    for (const reply of [{ data: [] }, { data: [{ b64_json: btoa('<svg/>') }] }, Buffer.alloc(13 * 1024 * 1024)]) {
      services.script(reply);
      expect(await say('ani', '/image a cat')).toContain('not working right now');
    }
    expect(await say('ani', '/image')).toContain('What should I draw?');
  });
});
