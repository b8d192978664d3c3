import { createRequire } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { baileysLogger, silenceLibsignal } from '../../../../src/channels/whatsapp/patches/quiet.ts';
import { capturedLog, testSettings } from '../../../support/basics.ts';

const { SessionRecord } = createRequire(import.meta.resolve('@whiskeysockets/baileys'))('libsignal');

test("libsignal's key dumps stay off the console, and other lines get through", () => {
  const print = vi.fn();
  vi.stubGlobal('console', { ...console, info: print, warn: print, error: print });
  onTestFinished(() => vi.unstubAllGlobals());
  const rotate = () => {
    const session = { indexInfo: { closed: -1 }, privKey: 'secret' };
    const record = new SessionRecord();
    record.closeSession(session);
    record.closeSession(session);
    record.openSession(session);
  };
  rotate();
  expect(JSON.stringify(print.mock.calls).match(/secret/g)).toHaveLength(3);

  print.mockClear();
  silenceLibsignal();
  rotate();
  console.warn('something else', 1);
  expect(print.mock.calls).toEqual([['something else', 1]]);
});

test("Baileys' log lines lose their details", () => {
  const { log, lines } = capturedLog(testSettings({ LOG_LEVEL: 'debug' }));
  baileysLogger(log).child({}).error({ node: 'private words' }, 'failed to decrypt message');
  expect(lines).toEqual([expect.stringMatching(/DEBUG Baileys: failed to decrypt message$/)]);
});
