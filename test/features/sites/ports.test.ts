import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { freePort } from '../../support/basics.ts';
import { startBot, TOKEN } from '../../support/bot.ts';

/** The whole response but its date, to an operator's request that no client has tidied. */
async function raw(port, target) {
  const socket = connect(port, '127.0.0.1');
  socket.write(
    `GET ${target} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${TOKEN}\r\nConnection: close\r\n\r\n`,
  );
  return (await text(socket)).replace(/^Date: .*\r\n/m, '');
}

async function startSite(values) {
  const { say, settings, home } = await startBot(values);
  writeFileSync(home.envFile, 'decoy');
  for (const line of ['new demo', 'write public/page.txt\nhalo', 'write public/.env\nx', 'write notes.txt\nx'])
    await say('ani', `/ws ${line}`);
  const [site] = /\/site\/\w+\//.exec(await say('ani', '/ws publish public'));
  return { say, site, admin: settings.PORT, port: settings.SITE_PORT ?? settings.PORT };
}

const STEPS =
  String.raw`.. . %2e%2e %252e%252e ..%2f.. ..\.. ..%5c %00 %zz % %c0%ae .env notes.txt public api/status healthz /`.split(
    ' ',
  );

test('hostile paths get one 404, the same on the shared port and on a port of their own', async () => {
  const shared = await startSite();
  const own = await startSite({ SITE_PORT: String(await freePort()) });
  const the404 = await raw(shared.port, '/site/unknown/');
  expect(the404).toMatch(/^HTTP\/1.1 404.*content-security-policy: sandbox/is);

  for (const { say, site, port } of [shared, own]) {
    expect(await raw(port, `${site}page.txt`)).toMatch(/^HTTP\/1.1 200.*halo/s);
    const examples = [
      [['%2e%2e', '%2e%2e', '.env']],
      [['..', '..', 'api/status']],
      [['..', 'notes.txt']],
      [['page.txt%00']],
    ];
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...STEPS), { minLength: 1, maxLength: 6 }),
      async (steps) => {
        expect(await raw(port, site + steps.join('/'))).toBe(the404);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200, examples });
    expect(await raw(port, `${site}page.txt\0`)).toBe(await raw(port, '/site/unknown/\0'));
    await say('ani', '/ws unpublish');
    expect(await raw(port, `${site}page.txt`)).toBe(the404);
  }
  for (const target of ['/api/status', '/healthz']) {
    expect(await raw(own.admin, target)).toMatch(/^HTTP\/1.1 200/);
    expect(await raw(own.port, target)).toBe(the404);
  }
});
