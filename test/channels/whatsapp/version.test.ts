import { expect, test, vi } from 'vitest';
import { WebVersion } from '../../../src/channels/whatsapp/version.ts';
import { testSettings } from '../../support/basics.ts';

test("the operator's version skips the lookup", async () => {
  const lookUp = vi.fn();
  expect(await new WebVersion(testSettings({ WA_WEB_VERSION: '2.1.1' }), lookUp).choose('2.1.3')).toBe('2.1.1');
  expect(lookUp).not.toHaveBeenCalled();
});

test('the live version is kept until it expires', async () => {
  const version = new WebVersion(testSettings(), vi.fn().mockResolvedValueOnce('2.1.4').mockResolvedValue('2.1.5'));
  expect([await version.choose('2.1.3'), await version.choose('2.1.3')]).toEqual(['2.1.4', '2.1.4']);
  version.expire();
  expect(await version.choose('2.1.3')).toBe('2.1.5');
});

test('a failed lookup falls back to the last good version, then to the bundled one', async () => {
  const version = new WebVersion(testSettings(), async () => undefined);
  expect(await version.choose('2.1.3')).toBe('2.1.3');
  expect(await version.choose(undefined)).toBe('2.3000.1043857760');
});
