import { expect, onTestFinished, test } from 'vitest';
import { freePort, requireProgram, tempDir } from './support/basics.ts';
import { GATEWAY_KEY, startGateway, toolResults, workspaceCalls } from './support/gateway.ts';
import { startWhatsAppServer } from './support/whatsapp/server.ts';
import { DONE, egg, hasTerminal, installEgg, packProject, startServer } from './support/wings.ts';

const SCRIPT = `import { readFileSync, writeFileSync } from 'node:fs';
const total = [12, 30, 58].reduce((sum, dues) => sum + dues);
writeFileSync('index.html', '<h1>Kas kelas: ' + total + '</h1>');
console.log('total', total);
try { readFileSync('../../haikaru.db'); } catch (error) { console.log(error.code); }`;

test('from the egg to a site built in a WhatsApp group', { timeout: 240_000 }, async (context) => {
  requireProgram(context, hasTerminal, "util-linux's script");
  const whatsapp = await startWhatsAppServer();
  const gateway = await startGateway();
  onTestFinished(() => Promise.all([whatsapp.close(), gateway.close()]));
  const ani = whatsapp.addPerson({ name: 'Ani' });
  const budi = whatsapp.addPerson({ name: 'Budi' });
  const kelas = whatsapp.addGroup({ subject: 'XII IPA 1', admins: [ani], members: [budi] });

  // The operator uploads the package, installs the egg and fills in its variables.
  const server = tempDir();
  await packProject(server);
  const install = await installEgg({ server });
  expect(install.exitCode, install.output).toBe(0);
  const sitePort = await freePort();
  const env = {
    ...whatsapp.env,
    ...gateway.env,
    OWNER_NUMBERS: `+${ani.phone}`,
    SITE_PORT: String(sitePort),
    PUBLIC_URL: `http://127.0.0.1:${sitePort}`,
  };
  const first = await startServer(server, { env });
  await first.waitFor(DONE);
  await first.waitFor('pair <nomor bot>');
  first.type(`pair +${whatsapp.bot.phone}`);
  const [, code] = /Kode tautan: (\S+)/.exec(await first.waitFor('Kode tautan'));
  await whatsapp.typeCode(code.replace('-', ''));
  await whatsapp.waitUntilOnline();

  // A member asks; the AI writes, runs and publishes.
  gateway.script(
    workspaceCalls({ action: 'new', name: 'kas' }, { action: 'write', path: 'kas.mjs', content: SCRIPT }),
    workspaceCalls({ action: 'run', path: 'kas.mjs' }),
    workspaceCalls({ action: 'publish' }),
    'Beres, halaman kasnya sudah jadi!',
  );
  await whatsapp.say(budi, kelas, 'buatin script hitung kas sama halaman webnya', { mentionBot: true });
  const reply = await whatsapp.nextSent(({ text }) => text.includes('Beres'));
  expect(gateway.violations).toEqual([]);
  expect(gateway.requests[0].messages.at(-1).content).toContain('buatin script hitung kas');
  expect(toolResults(gateway.requests[2]).at(-1)).toMatch(/total 100\nERR_ACCESS_DENIED/);
  const [link] = new RegExp(`${env.PUBLIC_URL}/site/\\w+/`).exec(reply.text);
  expect(await (await fetch(link)).text()).toBe('<h1>Kas kelas: 100</h1>');

  first.type(egg.config.stop);
  expect(await first.exited).toBe(0);

  // After a restart it is still linked, still serves the site, and still answers.
  const second = await startServer(server, { env });
  await second.waitFor(DONE);
  await whatsapp.waitUntilOnline(2);
  expect(await (await fetch(link)).text()).toBe('<h1>Kas kelas: 100</h1>');
  await whatsapp.say(budi, kelas, '/ws files');
  await whatsapp.nextSent(({ text }) => text.includes('kas.mjs'));
  expect(whatsapp.sent.filter(({ text }) => text.includes('Beres'))).toHaveLength(1);
  expect(second.lines.join('\n')).not.toContain('pair <nomor bot>');
  for (const secret of [GATEWAY_KEY, 'privKey', '<Buffer', 'hitung kas']) {
    expect([...first.lines, ...second.lines].join('\n')).not.toContain(secret);
  }
});
